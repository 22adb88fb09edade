/** Packs what the binary embeds into `src/assets/`: runtimes, grammars, the schema, the page's scripts and licences. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { constants, zstdCompressSync } from "node:zlib";
import { Lines } from "../src/base/lines.ts";
import { extract } from "../src/extract/extract.ts";
import { syntaxesOf } from "../src/extract/language.ts";
import { packCode } from "../src/facts/pack.ts";
import { detectLanguage } from "../src/languages/detect.ts";
import { frameworks } from "../src/languages/frameworks.ts";
import { languages } from "../src/languages/registry.ts";
import { libraryAsset } from "../src/resolve/units.ts";
import { cachedWasm, fetchGrammars } from "./grammars.ts";
import { licences } from "./licences.ts";

const ROOT = join(import.meta.dirname, "..");
const ASSETS = join(ROOT, "src", "assets");

function pack(name: string, content: string | Uint8Array): void {
  const params = { [constants.ZSTD_c_compressionLevel]: 16 };
  // Renamed into place, so that a Sextant running from source never reads half of it.
  const temporary = join(ASSETS, `../assets-${process.pid}.tmp`);
  writeFileSync(temporary, zstdCompressSync(content, { params }));
  renameSync(temporary, join(ASSETS, `${name}.zst`));
}

function packFile(name: string, source: string): void {
  const packed = join(ASSETS, `${name}.zst`);
  if (!existsSync(packed) || statSync(packed).ctimeMs <= statSync(source).ctimeMs) pack(name, readFileSync(source));
}

mkdirSync(ASSETS, { recursive: true });
// The binary embeds the whole folder.
for (const name of readdirSync(ASSETS)) if (!name.endsWith(".zst")) rmSync(join(ASSETS, name));
packFile("tree-sitter.wasm", join(ROOT, "node_modules/web-tree-sitter/web-tree-sitter.wasm"));
packFile("sqlite.wasm", join(ROOT, "node_modules/@sqlite.org/sqlite-wasm/dist/sqlite3.wasm"));
packFile("onnx.wasm", join(ROOT, "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm"));
packFile("schema.sql", join(ROOT, "src/store/schema.sql"));
packFile("elk.js", join(ROOT, "node_modules/elkjs/lib/elk.bundled.js"));
packFile("picture.css", join(ROOT, "src/tools/picture/page/style.css"));
pack(
  "picture.js",
  execFileSync(process.execPath, ["build", "src/tools/picture/page/main.ts", "--format=iife"], { cwd: ROOT }),
);

const grammars = [...new Map(languages.flatMap(syntaxesOf).map(({ grammar }) => [grammar.name, grammar])).values()];
await fetchGrammars(grammars);
for (const grammar of grammars) packFile(`${grammar.name}.wasm`, cachedWasm(grammar));

const libraries = new Map([
  ...languages.flatMap(({ linking }) => (linking?.library ? [[linking.library, "grammars"] as const] : [])),
  ...frameworks.flatMap(({ library }) => (library ? [[library, "src/frameworks"] as const] : [])),
]);
for (const [library, folder] of libraries) {
  const text = readFileSync(join(ROOT, folder, library), "utf8");
  const { code, problem } = await extract(detectLanguage(library, {}), library, new Lines(text));
  if (!code || problem) throw new Error(`Cannot pack ${folder}/${library}: ${problem ?? "it gives no facts"}`);
  pack(libraryAsset(library), packCode(code));
}

pack("licences.txt", licences(ROOT, grammars));
