/** What keeps Ruby code alive without naming it. */
import type { Liveness, Surroundings } from "../../src/facts/liveness.ts";

const LIBRARY =
  /^(Object|Kernel|Module|Class|String|Symbol|Array|Hash|Integer|Float|Numeric|NilClass|Time|Date|File|IO|Net|URI|Gem|Rack|Rails|Arel|Acti(ve|on)[A-Z]\w+)$/;

/** Whether a file opens a library's class or module again, so that the library may call what it defines. */
function patches(path: string, project: Surroundings): boolean {
  const text = project.read(path);
  const gems = project.read(project.nearest(path, /^Gemfile$/) ?? "");
  const libraries = [...`${text}\n${gems}`.matchAll(/^\s*(?:require|gem) ["'](\w+)/gm)];
  const names = new Set(libraries.map((match) => match[1]!.replaceAll("_", "")));
  const opened = [...text.matchAll(/^(?:class|module) (?:::)?(\w+)[\w:]*\s*$/gm)].map((match) => match[1]!);
  return opened.some((name) => LIBRARY.test(name) || names.has(name.toLowerCase()));
}

export const liveness: Liveness = {
  exposure: (path, project) => (project.nearest(path, /\.gemspec$/) || patches(path, project) ? "all" : undefined),
  // `private` on a line of its own hides nothing from a subclass or from `send`.
  isPublic: () => true,
  // Scripts are loaded into consoles, and a patch replaces what a library calls.
  entryFiles: /(^|\/)(scripts?|bin|exe|core_ext\w*|\w*patch(es)?|ext)\/|_(patch|ext)\.rb$/,
  overriding: /\bsuper\b/,
  hooks:
    /^(initialize\w*|method_missing|respond_to_missing\?|const_missing|included|extended|prepended|inherited|method_added|to_\w+|inspect|hash|eql\?|each|call|coerce|succ|marshal_\w+|encode_with|init_with|deconstruct\w*|write(_nonblock)?|read(partial|_nonblock|line)?|gets|puts|eof\?|pos|seek|size|length|close|closed\?|flush|rewind|binmode|pretty_print)$/,
  macro: /^\s+([a-z]\w*!?)(?=\(| +[\w:"'[{%*-]|\s*$)/,
  bases: [
    { name: /Error$|^(Exception|Comparable|Enumerable|Singleton|Forwardable|Struct|Data)$/ },
    // What the language itself has in a class's body.
    {
      name: /^(def|end|if|else|elsif|unless|case|when|begin|rescue|ensure|class|module|include|extend|prepend|using|require\w*|autoload|attr(_\w+)?|alias(_method)?|undef(_method)?|remove_\w+|define_\w+|(private|public|protected)\w*|module_function|def_delegators?|sig|freeze|raise|yield|return)$/,
    },
  ],
  spellings: ({ name, kind }) => (kind === "class" || kind === "module" ? [name] : []),
  preamble: /^\s*(require(_relative)? .*|module \S+|end)$/gm,
  reflection:
    /(?:\b([A-Z]\w*)(?:\.new)?\.|\bself\.|(?<![.\w]))(?:(?:public_)?send|__send__|const_get|method(?=\())[( ][a-z@]|\b(?:instance|public)_methods\b/g,
  loading: /"([\w:]+::#\{).*(?:constantize|const_get)/g,
  modulesAreTypes: true,
  findsSubtypes: () => true,
};
