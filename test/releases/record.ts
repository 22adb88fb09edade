/**
 * Keeps what a binary writes, for releases.test.ts: `npx bun test/releases/record.ts dist/sextant` adds the folder
 * `format-N`, with the sample's index as it was written, the sample, and the files that set-up wrote.
 */
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { SAMPLE } from "../support/sample.ts";

const STORED_FLAGS = "--exclude drafts --embed mock";
/** Where SQLite's header holds `user_version`. */
const FORMAT_OFFSET = 60;

const [given] = process.argv.slice(2);
if (!given) throw new Error("Name the binary whose index is to be kept, such as dist/sextant");

// Indexes and configs hold absolute paths, so everything happens in a place that says nothing about this machine.
const base = join(fs.realpathSync("/tmp"), "sextant-release");
const [binary, root, home] = ["bin/sextant", "project", "home"].map((path) => join(base, path));
const run = (...args) => execFileSync(binary, args, { cwd: root, env: { HOME: home }, encoding: "utf8" });

function write(path, content) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content, { mode: 0o755 });
}

function setUpFiles() {
  const paths = fs
    .readdirSync(base, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(base, join(entry.parentPath, entry.name)))
    .filter((path) => !/^bin\/|^home\/\.sextant\/\w+\.db/.test(path) && !(relative("project", path) in SAMPLE));
  return Object.fromEntries(paths.sort().map((path) => [path, fs.readFileSync(join(base, path), "utf8")]));
}

fs.mkdirSync(base);
try {
  fs.mkdirSync(home);
  write(binary, fs.readFileSync(given));
  for (const [path, text] of Object.entries(SAMPLE)) write(join(root, path), text);
  const index = fs.readFileSync(JSON.parse(run("index", root, ...STORED_FLAGS.split(" "), "--json")).indexPath);
  const folder = join(import.meta.dirname, `format-${index.readUInt32BE(FORMAT_OFFSET)}`);
  if (fs.existsSync(folder)) throw new Error(`${folder} exists; delete it only if that format was never released`);

  run("build", root, "--client", "all");
  run("install", "all");
  const version = run("--version").trim();
  const release = { version, binary, base, flags: STORED_FLAGS, files: SAMPLE, setUp: setUpFiles() };
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, "index.db.gz"), gzipSync(index, { level: 9 }));
  fs.writeFileSync(join(folder, "release.json.gz"), gzipSync(JSON.stringify(release, null, 2), { level: 9 }));
  console.log(`Wrote ${folder}`);
} finally {
  fs.rmSync(base, { recursive: true });
}
