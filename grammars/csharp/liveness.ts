/** What keeps C# code alive without naming it. */
import type { Liveness } from "../../src/facts/liveness.ts";

const RUNS = /<OutputType>\s*(Win)?Exe|Sdk="Microsoft\.NET\.Sdk\.(Web|Worker|BlazorWebAssembly)/;
const PACKED = /<(PackageId|GeneratePackageOnBuild|PackageVersion)>|<IsPackable>true/;

export const liveness: Liveness = {
  exposure(path, project) {
    const manifest = project.read(project.nearest(path, /\.csproj$/) ?? "");
    const isProgram = project.some(/\.csproj$/, RUNS) || project.some(/(^|\/)Program\.cs$/);
    return RUNS.test(manifest) || (isProgram && !PACKED.test(manifest)) ? undefined : "all";
  },
  isPublic: (_, head) => /\b(public|protected)\b/.test(head),
  entryFiles: /(^|\/)(Program|Startup|MauiProgram|GlobalUsings|AssemblyInfo)\.cs$|\.(xaml|axaml|razor|cshtml)\.cs$/,
  starters: /^Main$/,
  hooks:
    /^(Dispose(Async)?|Deconstruct|Get(Async)?Enumerator|GetAwaiter|GetResult|MoveNext|Add|Invoke(Async)?|Configure\w*|(Try)?Parse|BindAsync|ShouldSerialize\w+|On[A-Z]\w*|Awake|Start|(Late|Fixed)?Update)$/,
  annotation: /^\s*\[(?:\w+[.:]\s*)*(\w+)/gm,
  inertAnnotations: /^(Obsolete|MethodImpl|Pure|Flags)$/,
  // A member with a dot in its name implements an interface.
  bound: /\b(override|extern|operator)\b|\bpartial\b(?! (class|struct|record))|\w>?\.\w+\(/,
  bases: [{ name: /Exception$/ }],
  // Markup names an attached property, and not its accessors.
  spellings: ({ name }) =>
    /^(\w+)(?:Attribute|Extension)$|^[GS]et([A-Z]\w*)/.exec(name)?.slice(1).filter(Boolean) ?? [],
  extending: /\(\s*(\[.*\]\s*)?(ref |in )?this \w|\bextension\s*[<(]/,
  preamble: /^\s*((global )?using [\w. =]+;|namespace .*|#.*)/gm,
  reflection: /(?:typeof\((\w+)\)|GetType\(\))\.Get(?:Methods?|Fields)\((?!"|nameof)/g,
  findsSubtypes: () => true,
};
