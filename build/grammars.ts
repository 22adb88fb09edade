/**
 * Fetches pinned grammars. Their packages unpack to over a gigabyte and carry native install scripts, so they are not
 * dependencies: only the checked wasm and its licence are kept.
 *
 * @module
 */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { extract } from "tar";
import type { GrammarSource } from "../src/extract/language.ts";

const CACHE = join(import.meta.dirname, "cache");
const DOWNLOADS = 4;

export function cachedWasm({ sha256 }: GrammarSource): string {
  return join(CACHE, `${sha256}.wasm`);
}

export function cachedLicence({ sha256 }: GrammarSource): string {
  return join(CACHE, `${sha256}.licence`);
}

export async function fetchGrammars(sources: GrammarSource[]): Promise<void> {
  mkdirSync(CACHE, { recursive: true });
  const missing = sources.filter((source) => !existsSync(cachedWasm(source)));
  // One iterator, which the lanes share.
  const packages = Map.groupBy(missing, (source) => `${source.package}@${source.version}`).entries();
  const lane = async (): Promise<void> => {
    for (const [spec, wanted] of packages) await fetchPackage(spec, wanted);
  };
  await Promise.all(Array.from({ length: DOWNLOADS }, lane));
}

async function fetchPackage(spec: string, wanted: GrammarSource[]): Promise<void> {
  console.error(`Fetching ${spec}`);
  const folder = mkdtempSync(join(tmpdir(), "sextant-grammar-"));
  try {
    // npm knows the user's registry, proxy and certificates.
    const options = { cwd: folder, shell: process.platform === "win32" };
    // An outer `npm pack` passes its own flags down, in the environment.
    const flags = ["--silent", "--ignore-scripts", "--pack-destination=.", "--dry-run=false"];
    await promisify(execFile)("npm", ["pack", ...flags, spec], options);
    const files = new Set(wanted.map(({ file }) => file));
    const filter = (path: string): boolean =>
      files.has(path.replace(/^[^/]+\//, "")) || /^[^/]+\/(un)?licen[cs]e/i.test(path);
    extract({ file: join(folder, readdirSync(folder)[0]!), cwd: folder, strip: 1, sync: true, filter });
    for (const source of wanted) keep(source, folder, spec);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function keep(source: GrammarSource, folder: string, spec: string): void {
  const wasm = readFileSync(join(folder, source.file));
  const sha256 = createHash("sha256").update(wasm).digest("hex");
  if (sha256 !== source.sha256) {
    throw new Error(`${source.file} in ${spec} has the SHA-256 ${sha256}, but "${source.sha256}" is pinned.`);
  }
  const licence = readdirSync(folder).find((name) => /^(un)?licen[cs]e/i.test(name));
  writeFileSync(cachedLicence(source), licence ? readFileSync(join(folder, licence)) : "");
  writeFileSync(cachedWasm(source), wasm);
}
