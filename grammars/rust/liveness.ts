/** What keeps Rust code alive without naming it. */
import type { Liveness } from "../../src/facts/liveness.ts";

export const liveness: Liveness = {
  exposure(path, project) {
    const manifest = project.nearest(path, /^Cargo\.toml$/);
    if (!manifest) return project.some(/(^|\/)main\.rs$/) && !project.some(/(^|\/)lib\.rs$/) ? undefined : "all";
    return project.has(manifest.replace(/[^/]+$/, "src/lib.rs")) || /^\[lib\]/m.test(project.read(manifest))
      ? "all"
      : undefined;
  },
  isPublic: (_, head) => /\bpub\s|macro_export/.test(head),
  // The compiler is told by a leading `_` that a name is unused on purpose.
  entryNames: /^(main|_\w*)$/,
  annotation: /#\[(?:\w+::)*(\w+)/g,
  inertAnnotations: /^(derive|inline|cold|doc|must_use|deprecated|repr|track_caller|non_exhaustive|cfg|serde)$/,
  exported: /\bextern\b/,
  preamble: /^use [^;]*;/gm,
  plainValue: /^/,
};
