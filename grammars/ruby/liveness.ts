/** What keeps Ruby code alive without naming it. */
import type { Liveness } from "../../src/facts/liveness.ts";

export const liveness: Liveness = {
  exposure: (path, project) => (project.nearest(path, /\.gemspec$/) ? "all" : undefined),
  // `private` on a line of its own hides nothing from a subclass or from `send`.
  isPublic: () => true,
  // Scripts are loaded into consoles, and a patch replaces what a library calls.
  entryFiles: /(^|\/)(scripts?|bin|exe|core_ext\w*|\w*patch(es)?|ext)\/|_(patch|ext)\.rb$/,
  overriding: /\bsuper\b/,
  hooks:
    /^(initialize\w*|method_missing|respond_to_missing\?|const_missing|included|extended|prepended|inherited|method_added|to_\w+|inspect|hash|eql\?|each|call|coerce|succ|marshal_\w+|encode_with|init_with|deconstruct\w*|write|read|close|flush|rewind)$/,
  bases: [{ name: /Error$|^(Exception|Comparable|Enumerable|Singleton|Forwardable|Struct|Data)$/ }],
  spellings: ({ name, kind }) => (kind === "class" || kind === "module" ? [name] : []),
  preamble: /^\s*(require(_relative)? .*|module \S+|end)$/gm,
  reflection:
    /(?:\b([A-Z]\w*)(?:\.new)?\.|\bself\.|(?<![.\w]))(?:(?:public_)?send|__send__|const_get|method)[( ][a-z@]|\b(?:instance|public)_methods\b/g,
  loading: /"([\w:]+::#\{).*(?:constantize|const_get)/g,
  findsSubtypes: () => true,
};
