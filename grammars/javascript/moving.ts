/** Moving a module: the calls that take a specifier without importing it, and the aliases that may reach a new place. */
import { stringOf } from "../../src/extract/imports/manifests.ts";
import { formsOf, relativePath } from "../../src/extract/imports/respell.ts";
import type { Move, Moving, Respelling } from "../../src/facts/moving.ts";
import { aliasesFor } from "./aliases.ts";
import { folderOf } from "./paths.ts";
import { governingConfig } from "./tsconfig.ts";
import { enclosingPackages } from "./workspaces.ts";

const TAKERS = [
  String.raw`\b(?:vi|jest|mock|td)\s*\.\s*(?:(?:do|un|doUn|dont|set|deepUn)?[mM]ock|module|(?:import|require)(?:Actual|Mock)|unstable_mockModule|createMockFromModule)\s*(?:<[^\n]*>)?\(\s*`,
  String.raw`\b(?:require|import\.meta)\.(?:resolve|context)\(\s*`,
  String.raw`\bnew URL\(\s*(?=.[^\n,]*,\s*import\.meta\.url)`,
  String.raw`\bimport\.meta\.glob\w*(?:<[^\n]*>)?\(\s*\[?\s*`,
  // In a comment's type, or with a computed end.
  String.raw`\b(?:import|require)\(\s*`,
  String.raw`@import\b[^\n"']*`,
  String.raw`\bdeclare module\s+|<reference\s+path\s*=\s*|\b(?:templateUrl|styleUrls?)\s*:\s*\[?\s*`,
];

/** What a component's markup and styles load. */
const IN_COMPONENTS = String.raw`@(?:use|forward)\s+|\burl\(\s*|\s(?:src|poster)=`;

function takenBy(takers: string[]): RegExp {
  return new RegExp(String.raw`(?:${takers.join("|")})(?<quote>["'\x60])(?<path>[^"'\x60\n]+)\k<quote>`, "dg");
}

export const moving: Moving = {
  startsBeside: () => false,
  unrecorded: takenBy(TAKERS),
  fallbacks,
  refusal,
  companions: (path) => ["__mocks__/$&", "__snapshots__/$&.snap"].map((place) => path.replace(/[^/]+$/, place)),
  manifests: /^(package|[jt]sconfig.*|deno|jsr|import_map)\.jsonc?$/,
  ownPlace: /\b__(dir|file)name\b|\bimport\.meta\.(url|dir|dirname|filename|path|glob)\b/,
};

export const componentMoving: Moving = { ...moving, unrecorded: takenBy([...TAKERS, IN_COMPONENTS]) };

/** One import means both a script and its declarations. */
function refusal({ from, before }: Move): string | undefined {
  const twin = [from.replace(/\.([cm]?)jsx?$/, ".d.$1ts"), from.replace(/\.d\.([cm]?)ts$/, ".$1js")].find(
    (path) => path !== from && before.has(path),
  );
  return twin && `its imports also mean "${twin}", which would be left behind; move both by hand`;
}

/** Another alias, the new package's name, or else a relative path that stays in its package. */
function fallbacks(respelling: Respelling, { after }: Move): string[] {
  const { newImporter, newTarget } = respelling;
  const paths = formsOf(respelling)?.now ?? [newTarget.replace(/\.[cm]?[jt]sx?$/, "")];
  const [user, owner] = [newImporter, newTarget].map((path) => enclosingPackages(after, folderOf(path))[0]);
  const name = user?.folder === owner?.folder ? undefined : stringOf(owner?.manifest.name);
  const patterns = [
    ...Object.keys(governingConfig(after, newImporter)?.paths ?? {}),
    ...Object.keys(user?.manifest.imports ?? {}),
    ...aliasesFor(after, folderOf(newImporter)).map(({ pattern }) => pattern),
    ...(name ? [`${name}/*`, name] : []),
  ];
  const tails = paths.flatMap((path) => path.split("/").map((_, at, names) => names.slice(-1 - at).join("/")));
  const aliased = tails.flatMap((tail) => patterns.map((pattern) => pattern.replace("*", () => tail)));
  return [...aliased, ...(name ? [] : paths.map((path) => relativePath(newImporter, path, true)))];
}
