/** What keeps Swift code alive without naming it. */
import { AT_ANNOTATION } from "../../src/extract/liveness.ts";
import type { Liveness } from "../../src/facts/liveness.ts";

export const liveness: Liveness = {
  exposure: (path, project) =>
    /\.library\(/.test(project.read(project.nearest(path, /^Package\.swift$/) ?? "")) ||
    (!project.some(/\.swift$/, /^@(main|\w+ApplicationMain)\b/m) && !project.some(/(^|\/)main\.swift$/))
      ? "all"
      : undefined,
  // The members of a `public extension` do not say that they are public.
  isPublic: ({ name, qualified }, head) =>
    name === qualified ? /\b(public|open)\b/.test(head) : !/private\b/.test(head),
  isSealed: (_, head) => /private\b/.test(head),
  entryFiles: /(^|\/)Package(@.*)?\.swift$/,
  hooks: /^(init|deinit|subscript|callAsFunction|CodingKeys|append(Interpolation|Literal)|build[A-Z]\w*)$/,
  annotation: AT_ANNOTATION,
  inertAnnotations: /^(MainActor|ViewBuilder|discardableResult|available|inlinable|Observable|Sendable)$/,
  bound: /\boverride\b/,
  bases: [
    { name: /^(View|ViewModifier)$/, calls: /^body$/i },
    { name: /^(Sendable|Identifiable|ObservableObject|Error|String|Int|CaseIterable)$/ },
    { name: /^(Codable|Decodable|Encodable|Equatable|Hashable)$/, calls: /^(encode|hash)$/ },
  ],
  preamble: /^(@\w+ )?import .*/gm,
};
