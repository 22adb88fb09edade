/** What keeps JavaScript and TypeScript code alive without naming it. */
import { parse } from "jsonc-parser";
import { followPath, parentOf } from "../../src/base/folders.ts";
import { fieldsOf } from "../../src/extract/imports/manifests.ts";
import { AT_ANNOTATION } from "../../src/extract/liveness.ts";
import type { Liveness, Surroundings } from "../../src/facts/liveness.ts";

const MANIFEST = /^(package|deno|jsr)\.json$/;
const BUILT = /^(\.\/)?((dist|build|lib|out|esm|cjs|types)\/)*|(\.d)?\.[cm]?[jt]sx?$/g;
const ENDINGS = ["", "/index"].flatMap((index) => ["ts", "tsx", "js", "jsx", "mts", "mjs"].map((x) => `${index}.${x}`));

function leavesOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(leavesOf) : [];
}

/** For each file of code that a manifest offers, the sources that it may be built from. */
function offeredBy(manifest: string, project: Surroundings): string[][] {
  const { main, module, exports, browser } = fieldsOf(parse(project.read(manifest)));
  const offered = leavesOf([main, module, exports, browser]).filter((path) => !/\.(json|css)$/.test(path));
  return offered.map((path) => {
    const stems = [path.replace(/\.\w+$/, ""), ...["", "src/"].map((folder) => folder + path.replace(BUILT, ""))];
    const paths = stems.flatMap((stem) => ENDINGS.flatMap((end) => followPath(parentOf(manifest), stem + end) ?? []));
    return paths.filter((source) => project.has(source));
  });
}

export const liveness: Liveness = {
  exposure(path, project) {
    const manifest = project.nearest(path, MANIFEST);
    if (!manifest || /"private"\s*:\s*true/.test(project.read(manifest))) return undefined;
    const offered = project.cached(manifest, () => offeredBy(manifest, project));
    if (offered.length === 0)
      return /"(files|types|publishConfig)"\s*:/.test(project.read(manifest)) ? "all" : undefined;
    return offered.every((sources) => sources.length > 0) ? "members" : "all";
  },
  declaredEntries: (path, project) => (MANIFEST.test(path.replace(/.*\//, "")) ? offeredBy(path, project).flat() : []),
  isPublic: ({ name, parent }, head) =>
    parent < 0 ? /^\s*export\b/m.test(head) : !name.startsWith("#") && !/\bprivate\b/.test(head),
  entryFiles:
    /\.(config|conf|stories|story|worker|setup|cy)\.\w+$|(^|\/)(\.[^/]+\/|\.[^/]+$|(public|static|migrations|seeds|seeders|cypress|functions)\/|(gulpfile|Gruntfile|gatsby-\w+|entry\.\w+)\.\w+$)|^(src\/)?((index|main|app|server|worker|cli)\.\w+$|api\/)|(^|\/)app\/(routes\/|root\.)|_controller\.[jt]s$/,
  keptFiles: /\.d\.[cm]?ts$|(^|\/)(sw|service[-_]?[wW]orker)\.\w+$/,
  hooks:
    /^(constructor|toJSON|toString|valueOf|then|next|return|throw|handleEvent|\w+Callback|observedAttributes|on[A-Z]\w*|fetch|scheduled|apply|install)$/,
  annotation: AT_ANNOTATION,
  bound: /\bexport default\b|\b(override|abstract|declare)\b|\bexports\b/,
  ambient: /\bdeclare\s+(module|namespace|global)\b/,
  bases: [{ name: /Error$/ }],
  preamble:
    /^(import|export)\s+(type\s+)?[\w$*\s,]*(\{[^}]*\})?\s*from\s*\S+|^import\s+["'].*|^export \{[^}]*\}|^export default \w+;?$|^["']use \w+["']/gm,
  // A host may read a global `var`.
  plainValue: /^(?:export )?const [^=(,]*=(?:[^("'`]|"[^"\n]*"|'[^'\n]*')*$/,
  reflection: /\b(?:this|window|globalThis|([A-Za-z_]\w*))\[[A-Za-z_][\w.]*\](?:\?\.)?\(|\bthis\[[A-Za-z_]/g,
  loading:
    /\b(?:(?:import|require)\((?!\s*(?:\/\*.*?\*\/\s*)?["'][^"']*["']\s*\)|$)|import\.meta\.glob\w*|require\.context)(.*)/gm,
  wholeImport: /\*\s*as\b|\b(import|require)\s*\(/,
  reexport: /^\s*export\s+(type\s+)?\*/,
  loadsByPath: true,
  hasExactNames: true,
  hasClosedModules: true,
};
