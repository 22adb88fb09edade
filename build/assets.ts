/** Packs what the binary embeds into `src/assets/`: runtimes, grammars, the schema and licences. */
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { languages } from "../grammars/index.ts";
import { syntaxesOf } from "../src/extract/language.ts";
import { cachedLicence, cachedWasm, fetchGrammars } from "./grammars.ts";

const ROOT = join(import.meta.dirname, "..");
const ASSETS = join(ROOT, "src", "assets");

function pack(name: string, content: string | Uint8Array): void {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(join(ASSETS, `${name}.br`), brotliCompressSync(content, { params }));
}

function packFile(name: string, source: string): void {
  const packed = join(ASSETS, `${name}.br`);
  if (!existsSync(packed) || statSync(packed).ctimeMs <= statSync(source).ctimeMs) pack(name, readFileSync(source));
}

mkdirSync(ASSETS, { recursive: true });
packFile("tree-sitter.wasm", join(ROOT, "node_modules/web-tree-sitter/web-tree-sitter.wasm"));
packFile("sqlite.wasm", join(ROOT, "node_modules/@sqlite.org/sqlite-wasm/dist/sqlite3.wasm"));
packFile("schema.sql", join(ROOT, "src/store/schema.sql"));

const grammars = [...new Map(languages.flatMap(syntaxesOf).map(({ grammar }) => [grammar.name, grammar])).values()];
fetchGrammars(grammars);
for (const grammar of grammars) packFile(`${grammar.name}.wasm`, cachedWasm(grammar));

const notices = [...Map.groupBy(grammars, (grammar) => `${grammar.package} ${grammar.version}`)].map(
  ([source, used]) =>
    `${source} (${used.map(({ name }) => name).join(", ")})\n\n${readFileSync(cachedLicence(used[0]!), "utf8")}`,
);
pack("licences.txt", notices.join(`\n${"-".repeat(80)}\n`));
