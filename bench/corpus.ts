/** Fetches the benchmark's corpora, pinned by their hashes. Run by itself, it puts Django into a new folder. */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf } from "../src/base/errors.ts";
import { outsideCheckout } from "./cache.ts";

export interface Corpus {
  title: string;
  folder: string;
  /** An application comes from `checkout`, if one is given, instead of GitHub. */
  fetch(target: string, scratch: string, checkout?: string): void;
}

const DJANGO_VERSION = "6.0.3";
const DJANGO_SHA256 = "2e5974441491ddb34c3f13d5e7a9f97b07ba03bf70234c0a9c68b79bbb235bc3";
const GO_VERSION = "1.21.13";
const GO_SUM = "h1:THKeCuuOK6mnQhbTbvvH9CKU3D4lwUERQax+yRXCVJk=";

export type CorpusName = "django" | "go" | "mealie" | "uptime-kuma" | "memos";

export const CORPORA: Record<CorpusName, Corpus> = {
  django: { title: `Django ${DJANGO_VERSION}`, folder: `django-${DJANGO_VERSION}`, fetch: fetchDjango },
  go: { title: `Go ${GO_VERSION}`, folder: `go-${GO_VERSION}`, fetch: fetchGo },
  mealie: application("mealie-recipes/mealie", "b5643a9399465d8b4ea339e7a6639df2d697741b"),
  "uptime-kuma": application("louislam/uptime-kuma", "6398a9581d1c3c427a7536559f47ccf45dac08b4"),
  memos: application("usememos/memos", "76a762924306e782871204f131f4033be5e8e41a"),
};

export function fetchCorpus({ fetch }: Corpus, target: string, checkout?: string): void {
  if (existsSync(target)) throw new Error(`Cannot use ${target}: it exists; delete it or name another folder`);
  const scratch = mkdtempSync(join(tmpdir(), "sextant-corpus-"));
  try {
    fetch(target, scratch, checkout);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Django's package, without translations. */
function fetchDjango(target: string, scratch: string): void {
  // The wheel is only unpacked, so the local Python's version does not matter.
  const download = ["pip", "download", "--no-deps", "--only-binary=:all:", "--python-version=3.12"];
  run("python3", ["-m", ...download, "--dest", scratch, `django==${DJANGO_VERSION}`], scratch);
  const wheel = join(scratch, readdirSync(scratch)[0]!);
  const hash = createHash("sha256").update(readFileSync(wheel)).digest("hex");
  if (hash !== DJANGO_SHA256)
    throw new Error(`The wheel's SHA-256 is ${hash}, not ${DJANGO_SHA256}; check pip's index`);
  run("python3", ["-m", "zipfile", "-e", wheel, scratch], scratch);
  cpSync(join(scratch, "django"), join(target, "django"), {
    recursive: true,
    filter: (path) => !/\.[pm]o$/.test(path),
  });
}

/** The `src` folder of a Go release, which the Go project publishes as a module. Any `go` can download it. */
function fetchGo(target: string, scratch: string): void {
  const module = `golang.org/toolchain@v0.0.1-go${GO_VERSION}.linux-amd64`;
  const env = { GOMODCACHE: join(scratch, "modules"), GOPATH: join(scratch, "path") };
  const { Dir, Sum } = JSON.parse(run("go", ["mod", "download", "-modcacherw", "-json", module], scratch, env));
  if (Sum !== GO_SUM) throw new Error(`The checksum of ${module} is ${Sum}, not ${GO_SUM}; check GOPROXY`);
  cpSync(join(Dir, "src"), target, { recursive: true });
  for (const name of readdirSync(target, { recursive: true, encoding: "utf8" })) {
    const path = join(target, name);
    // A module can hold no other module's `go.mod`, so they travel under another name.
    if (basename(path) === "_go.mod") renameSync(path, join(dirname(path), "go.mod"));
  }
  // A module's files are read-only, and the benchmark edits its copies.
  run("chmod", ["-R", "u+w", target], scratch);
}

/** A repository's files at one commit, whatever a local checkout's own files hold. */
function application(repository: string, commit: string): Corpus {
  const [name, short] = [basename(repository), commit.slice(0, 8)];
  return {
    title: `${name} at ${short}`,
    folder: `${name}-${short}`,
    fetch(target, scratch, checkout) {
      if (!checkout) {
        run("git", ["init", "--quiet"], scratch);
        run("git", ["fetch", "--depth=1", `https://github.com/${repository}.git`, commit], scratch);
      }
      // An index of its own leaves the checkout as it is.
      const env = { GIT_INDEX_FILE: join(scratch, "index") };
      const git = ["-C", resolve(checkout ?? scratch), "-c", "core.autocrlf=false"];
      run("git", [...git, "read-tree", commit], scratch, env);
      run("git", [...git, "checkout-index", "--all", `--prefix=${resolve(target)}/`], scratch, env);
    },
  };
}

function run(program: string, args: string[], cwd: string, env: Record<string, string> = {}): string {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
  if (error) throw new Error(`Cannot fetch the corpus: ${program} does not start; install it, or name a folder`);
  if (status !== 0) throw new Error(`Cannot fetch the corpus: ${program} ${args.join(" ")} said\n${stderr}${stdout}`);
  return stdout;
}

if (import.meta.main) {
  try {
    const target = outsideCheckout(process.argv[2] ?? join(tmpdir(), CORPORA.django.folder));
    fetchCorpus(CORPORA.django, target);
    console.log(target);
  } catch (error) {
    console.error(messageOf(error));
    process.exitCode = 1;
  }
}
