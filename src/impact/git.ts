/**
 * Reads commits with git's plumbing. No command here looks at the working tree's files, so no filter, diff driver
 * or hook has a reason to run; the file monitor and the fetching of missing objects are switched off.
 *
 * @module
 */
import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { messageOf, SextantError } from "../errors.ts";
import { findGitTop } from "../project/git.ts";
import { echo } from "../tools/tool.ts";

const TIMEOUT_MS = 60_000;
const INSTEAD = "name a file or a symbol as the target instead";
/** Inside a git hook these are set, and may describe another repository. */
const LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/;

export interface Baseline {
  /** Undefined before the first commit. */
  commit: string | undefined;
  /** The ref has moved on, so this is where HEAD left it. */
  forked: boolean;
}

export interface Tree {
  /** Object ids of regular files, by root-relative path. */
  blobs: Map<string, string>;
  submodules: string[];
}

export async function baselineOf(root: string, ref: string | undefined): Promise<Baseline> {
  if (!findGitTop(root))
    throw new SextantError(`Cannot find changes: "${root}" is not in a git repository; ${INSTEAD}`);
  await output(root, ["rev-parse", "--git-dir"]);
  const commit = await commitOf(root, ref ?? "HEAD");
  if (ref === undefined) return { commit, forked: false };
  if (!commit) {
    throw new SextantError(
      `Cannot find changes since "${echo(ref)}": that git ref names no commit here; give one branch, tag or commit, such as HEAD~1`,
    );
  }
  const fork = (await git(root, ["merge-base", commit, "HEAD"])).stdout.toString().trim() || commit;
  return { commit: fork, forked: fork !== commit };
}

async function commitOf(root: string, ref: string): Promise<string | undefined> {
  if (/^[-^]|\p{Cc}/u.test(ref) || ref.length > 1000) return undefined;
  const verify = async (name: string) => {
    const { ok, stdout } = await git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
    return ok ? stdout.toString().trim() : undefined;
  };
  // In two steps, since a suffix would become part of the pattern in `:/message`.
  const object = await verify(ref);
  return object && verify(`${object}^{commit}`);
}

export async function treeOf(root: string, commit: string | undefined): Promise<Tree> {
  const tree: Tree = { blobs: new Map(), submodules: [] };
  if (!commit) return tree;
  for (const entry of (await output(root, ["ls-tree", "-r", "-z", commit])).toString().split("\0")) {
    const [, mode, id, path] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(entry) ?? [];
    if (mode === "160000") tree.submodules.push(path!);
    else if (mode?.startsWith("100")) tree.blobs.set(path!, id!);
  }
  return tree;
}

/** The files that a sparse checkout leaves off the disk. */
export async function sparsePaths(root: string): Promise<Set<string>> {
  const entries = (await output(root, ["ls-files", "-t", "-z"])).toString().split("\0");
  return new Set(entries.flatMap((entry) => (entry.startsWith("S ") ? entry.slice(2) : [])));
}

/** By object id, without those of more than `maxBytes`. */
export async function readBlobs(root: string, ids: string[], maxBytes: number): Promise<Map<string, Uint8Array>> {
  const blobs = new Map<string, Uint8Array>();
  if (ids.length === 0) return blobs;
  const sizes = (await output(root, ["cat-file", "--batch-check"], `${[...new Set(ids)].join("\n")}\n`)).toString();
  if (sizes.includes(" missing")) {
    throw new SextantError(
      `Cannot find changes: this clone lacks earlier versions of files; fetch them, or ${INSTEAD}`,
    );
  }
  const wanted = [...sizes.matchAll(/^(\w+) blob (\d+)$/gm)].filter(([, , size]) => Number(size) <= maxBytes);
  const bytes = await output(root, ["cat-file", "--batch"], wanted.map(([, id]) => `${id}\n`).join(""));
  let at = 0;
  for (const [header, id, size] of wanted) {
    const start = at + header.length + 1;
    blobs.set(id!, bytes.subarray(start, start + Number(size)));
    at = start + Number(size) + 1;
  }
  return blobs;
}

async function output(root: string, args: string[], input?: string): Promise<Buffer> {
  const { ok, stdout, stderr } = await git(root, args, input);
  if (ok) return stdout;
  const cause = echo(stderr.trim().split("\n")[0] || "it did not finish");
  throw new SextantError(`Cannot find changes: git ${args[0]} failed (${cause}); mend that, or ${INSTEAD}`);
}

function git(root: string, args: string[], input = ""): Promise<{ ok: boolean; stdout: Buffer; stderr: string }> {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATION.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    GIT_OPTIONAL_LOCKS: "0",
  };
  return new Promise((resolve, reject) => {
    const child = spawn("git", ["--no-pager", "-C", root, "-c", "core.fsmonitor=", ...args], {
      // Not the project, where Windows would look for a git.exe first.
      cwd: dirname(process.execPath),
      env,
      timeout: TIMEOUT_MS,
      windowsHide: true,
    });
    const stdout: Buffer[] = [];
    let stderr = "";
    child.on("error", (error) =>
      reject(
        new SextantError(`Cannot find changes: git did not start (${messageOf(error)}); install it, or ${INSTEAD}`),
      ),
    );
    child.on("close", (status) => resolve({ ok: status === 0, stdout: Buffer.concat(stdout), stderr }));
    child.stdout?.on("data", (chunk) => stdout.push(chunk));
    child.stderr?.on("data", (chunk) => {
      stderr += chunk;
    });
    // If git ends without reading, its status says why.
    child.stdin?.on("error", () => {}).end(input);
  });
}
