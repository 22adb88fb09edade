/** Fetches the benchmark corpus into a new folder outside the checkout: Django's package, without translations. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { messageOf } from "../src/errors.ts";
import { realLocation, within } from "../src/project/disk.ts";

const VERSION = "6.0.3";
const SHA256 = "2e5974441491ddb34c3f13d5e7a9f97b07ba03bf70234c0a9c68b79bbb235bc3";

function python(...args: string[]): void {
  execFileSync("python3", ["-m", ...args], { stdio: ["ignore", "ignore", "inherit"] });
}

function fetchCorpus(target: string, scratch: string): void {
  if (within(realLocation(join(import.meta.dirname, "..")), realLocation(target)) !== undefined) {
    throw new Error(`Cannot use ${target}: it is inside the checkout; name a folder outside it`);
  }
  if (existsSync(target)) throw new Error(`Cannot use ${target}: it exists; delete it or name another folder`);
  // The wheel is only unpacked, so the local Python's version does not matter.
  const anyPython = ["--only-binary=:all:", "--python-version=3.12"];
  python("pip", "download", "--quiet", "--no-deps", ...anyPython, "--dest", scratch, `django==${VERSION}`);
  const wheel = join(scratch, readdirSync(scratch)[0]!);
  const hash = createHash("sha256").update(readFileSync(wheel)).digest("hex");
  if (hash !== SHA256) throw new Error(`The wheel's SHA-256 is ${hash}, not ${SHA256}; check pip's index`);
  python("zipfile", "-e", wheel, scratch);
  cpSync(join(scratch, "django"), join(target, "django"), {
    recursive: true,
    filter: (path) => !/\.[pm]o$/.test(path),
  });
}

const target = resolve(process.argv[2] ?? join(tmpdir(), `django-${VERSION}`));
const scratch = mkdtempSync(join(tmpdir(), "sextant-corpus-"));
try {
  fetchCorpus(target, scratch);
  console.log(target);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
