/** What keeps Dart code alive without naming it. */
import { AT_ANNOTATION } from "../../src/extract/liveness.ts";
import type { Liveness } from "../../src/facts/liveness.ts";

export const liveness: Liveness = {
  exposure(path, project) {
    const manifest = project.nearest(path, /^pubspec\.yaml$/) ?? "pubspec.yaml";
    const isProgram = ["lib/main.dart", "main.dart"].some((main) => project.has(manifest.replace(/[^/]+$/, main)));
    return isProgram ? undefined : "all";
  },
  isPublic: ({ name }) => !name.startsWith("_"),
  entryNames: /^main$/,
  hooks: /^(toJson|call|toString|noSuchMethod)$/,
  annotation: AT_ANNOTATION,
  inertAnnotations: /^(override|immutable|[dD]eprecated|protected|visibleForTesting)$/,
  bound: /@override\b|\b(operator|external|extension)\b/,
  bases: [{ name: /^(Stateless|Stateful)Widget$|^(State|Exception|ChangeNotifier)$/, calls: /^(build|createState)$/ }],
  preamble: /^import [^;]*;/gm,
};
