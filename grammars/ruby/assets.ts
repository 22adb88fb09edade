/** The scripts and style sheets that a view's tags name, most often without a folder or an extension. */

import { foldersAbove } from "../../src/base/folders.ts";
import type { Extractor } from "../../src/extract/extractor.ts";
import type { Node } from "../../src/extract/node.ts";
import type { Import } from "../../src/facts/facts.ts";
import type { Project, Resolution } from "../../src/facts/linking.ts";
import { literal } from "./context.ts";

const SCRIPTS = [".js", ".ts", ".jsx", ".tsx", ".mjs", ".coffee", ".js.erb", ".js.coffee"];
const STYLES = [".css", ".scss", ".sass", ".less", ".css.erb", ".scss.erb", ".css.scss"];
const ENTRIES = ["app/javascript", "app/packs", "app/frontend", "app/webpacker"].flatMap((source) => [
  `${source}/packs`,
  `${source}/entrypoints`,
  source,
]);
const pipeline = (kind: string): string[] => [
  ...["app", "lib", "vendor"].map((top) => `${top}/assets/${kind}`),
  `public/${kind}`,
];

/** By the style of the import. A pack's style sheet may be drawn from its script. */
const KINDS: Readonly<Record<string, { tags: RegExp; folders: string[]; endings: string[] }>> = {
  "script pack": {
    tags: /^((append_|prepend_)?javascript_pack(s_with_chunks)?|vite_(java|type)script)_tag$/,
    folders: ENTRIES,
    endings: SCRIPTS,
  },
  "style pack": {
    tags: /^((append_)?stylesheet_pack(s_with_chunks)?|vite_stylesheet)_tag$/,
    folders: ENTRIES,
    endings: [...STYLES, ...SCRIPTS],
  },
  "script asset": {
    tags: /^javascript_(include|import_module)_tag$/,
    folders: [...pipeline("javascripts"), "app/javascript"],
    endings: SCRIPTS,
  },
  "style asset": { tags: /^stylesheet_link_tag$/, folders: pipeline("stylesheets"), endings: STYLES },
};

export function noteAssets(x: Extractor, tag: string, args: Node[]): void {
  const style = Object.keys(KINDS).find((kind) => KINDS[kind]!.tags.test(tag));
  for (const arg of style ? args : []) {
    const name = literal(arg);
    if (name && !/^(\w+:)?\//.test(name)) x.import(arg, name, { style: style! });
  }
}

export const isAsset = (style: string): boolean => Object.hasOwn(KINDS, style);

/** One that the project does not have is a gem's, or a build's. */
export function assetNamed({ module, style }: Import, from: string, project: Project): Resolution {
  const { folders, endings } = KINDS[style]!;
  const names = [...endings.map((ending) => module + ending), module];
  const own = new Set(names.flatMap((name) => project.endingWith(name)));
  for (const root of own.size > 0 ? foldersAbove(from) : []) {
    const paths = folders.flatMap((folder) => names.map((name) => `${root && `${root}/`}${folder}/${name}`));
    const file = paths.find((path) => own.has(path));
    if (file) return { files: [file] };
  }
  return undefined;
}
