/** Kills a 50-file rename while it writes, or lets it run out of room, and checks that it is then whole or absent. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { modulePath, type Random, StressProject, seeded } from "./stress-project.ts";
import { BINARY } from "./subject.ts";

export interface EditReport {
  /** Only those that left some files renamed and others not. */
  kills: number;
  /** Those that came before the first write or after the last. They are checked too. */
  missed: number;
  /** Those that left a file in neither version. */
  torn: number;
  usersEdits: number;
  completed: number;
  /** How the disk was filled. */
  fullDisk: "tmpfs" | "RLIMIT_FSIZE";
  faults: string[];
}

const FILES = 50;
const PAGE_BYTES = 4096;
const [SHORT, LONG] = ["total", "total_of_all"];
const USERS_LINE = "# mine\n";
const PATIENCE_MS = 20_000;
const POLL_MS = 0.1;
const NEVER_SET = new Int32Array(new SharedArrayBuffer(4));
const MAX_MISSES_PER_KILL = 30;

/** `freePages` is the room that each run on a full disk gets. */
export async function stressEdits(kills: number, seed: number, freePages = [0, 1, 25, 49]): Promise<EditReport> {
  const random = seeded(seed);
  const project = new StressProject(0, 0);
  const canMount = spawnSync("unshare", ["-Urm", "mount", "-t", "tmpfs", "tmpfs", project.root]).status === 0;
  const fullDisk = canMount ? "tmpfs" : "RLIMIT_FSIZE";
  const report: EditReport = { kills: 0, missed: 0, torn: 0, usersEdits: 0, completed: 0, fullDisk, faults: [] };
  try {
    for (let round = 0; report.kills < kills; round++) {
      if (report.missed > kills * MAX_MISSES_PER_KILL) throw new Error("The kills do not land while files are written");
      const fault = await killOnce(project, random, report);
      if (fault) report.faults.push(`round ${round}: ${fault}`);
    }
    for (const pages of freePages) {
      for (const filled of canMount ? (["root", "journal"] as const) : [undefined]) {
        const fault = runOutOfRoom(project, filled, pages);
        if (fault) report.faults.push(`${pages} pages free for the ${filled ?? "process"}: ${fault}`);
      }
    }
    return report;
  } finally {
    project.delete();
  }
}

/** With the short name it fills a page exactly, so the long one needs another. */
function textOf(module: number, name: string): string {
  const code = module === 0 ? `def ${SHORT}():\n    return 0\n` : `from app.m0 import ${SHORT}\n\nvalue = ${SHORT}()\n`;
  return `${code.padEnd(PAGE_BYTES - 1, `#${" padding".repeat(14)}\n`)}\n`.replaceAll(SHORT, name);
}

const MODULES = Array.from({ length: FILES }, (_, module) => module);

function textsIn(root: string): string[] {
  return MODULES.map((module) => readFileSync(join(root, modulePath(module)), "utf8"));
}

function reset({ root }: StressProject, name: string): void {
  for (const module of MODULES) writeFileSync(join(root, modulePath(module)), textOf(module, name));
}

/** The name that every file has, if they agree and hold nothing else but the user's lines. */
function nameIn(root: string, edited: number[] = []): string | undefined {
  if (readdirSync(root, { recursive: true }).length !== FILES + 2) return undefined;
  const texts = textsIn(root);
  const expected = (module: number, name: string): string =>
    textOf(module, name) + (edited.includes(module) ? USERS_LINE : "");
  return [SHORT, LONG].find((name) => texts.every((text, module) => text === expected(module, name)));
}

async function killOnce(project: StressProject, random: Random, report: EditReport): Promise<string | undefined> {
  const { root, env } = project;
  const run = (...args: string[]): string => spawnSync(BINARY, args, { cwd: root, env, encoding: "utf8" }).stderr;
  const [from, to] = random(2) === 0 ? [SHORT, LONG] : [LONG, SHORT];
  reset(project, from);
  const watched = join(root, modulePath(random(FILES)));
  const { mtimeNs } = statSync(watched, { bigint: true });
  const child = spawn(BINARY, ["rename", from, to], { cwd: root, env, stdio: "ignore" });
  // The writes take a few milliseconds, which no timer would hit.
  for (const since = Date.now(); statSync(watched, { bigint: true }).mtimeNs === mtimeNs; ) {
    if (Date.now() - since > PATIENCE_MS) break;
    // On a busy machine, a process that sleeps gets its turn sooner than one that spins.
    Atomics.wait(NEVER_SET, 0, 0, POLL_MS);
  }
  child.kill("SIGKILL");
  await once(child, "exit");

  const left = textsIn(root);
  const having = (name: string): number[] => MODULES.filter((module) => left[module] === textOf(module, name));
  const [unwritten, written] = [having(from), having(to)];
  if (unwritten.length === FILES) throw new Error(`The rename wrote nothing: ${run("rename", from, to)}`);
  const isHalfDone = written.length < FILES;
  if (written.length + unwritten.length < FILES) report.torn++;
  report[isHalfDone ? "kills" : "missed"]++;
  if (isHalfDone) {
    if (!run("grep", "value").includes("half-done")) return "a reader did not report the half-done edit";
    if (textsIn(root).join() !== left.join()) return "a reader wrote to the source";
  }

  // In turn: a change to any one file, changes to files of both kinds, and none.
  const pick = (modules: number[]): number[] => (modules.length > 0 ? [modules[random(modules.length)]!] : []);
  const edited = isHalfDone ? [[], pick(MODULES), [...pick(written), ...pick(unwritten)]][report.kills % 3]! : [];
  for (const module of edited) appendFileSync(join(root, modulePath(module)), USERS_LINE);
  if (edited.length > 0) report.usersEdits++;

  const said = run("rename", "no_such_name", "other");
  if (isHalfDone && !said.includes("interrupted edit of 50 files")) return `the recovery was not reported: ${said}`;
  const name = nameIn(root, edited);
  if (isHalfDone && name === to) report.completed++;
  if (!name) return `the files disagree after the recovery, with changes to [${edited}]: ${said}`;
  return run("grep", "value").includes("half-done") ? "the edit is still reported as half-done" : undefined;
}

/** The mount is seen only in its own namespace, so the files are copied in and out. */
const ON_FULL_DISK = `set -e
cp -a "$ROOT" "$COPY"; mount -t tmpfs -o size=1m,mode=700 tmpfs "$FILLED"; cp -a "$COPY/." "$ROOT"; rm -r "$COPY"
cd "$ROOT"; "$0" update >/dev/null
cat /dev/zero >"$FILLED/.git" 2>/dev/null || truncate -s "-$BYTES" "$FILLED/.git"
set +e; "$0" "$@"; status=$?
rm "$FILLED/.git"; cp -a "$ROOT" "$COPY"; exit $status`;

const WITH_SIZE_LIMIT = `cd "$ROOT"; "$0" update >/dev/null; sleep 3; "$0" update >/dev/null
(trap "" XFSZ; ulimit -f $((BYTES / 512)); "$0" "$@"); status=$?
cp -a "$ROOT" "$COPY"; exit $status`;

function runOutOfRoom(
  project: StressProject,
  filled: "root" | "journal" | undefined,
  pages: number,
): string | undefined {
  const { root, scratch } = project;
  reset(project, SHORT);
  const [copy, journals] = [join(scratch, "copy"), join(project.env.HOME!, ".sextant", "edits")];
  rmSync(copy, { recursive: true, force: true });
  mkdirSync(journals, { recursive: true, mode: 0o700 });
  const env = {
    ...project.env,
    ROOT: root,
    COPY: copy,
    FILLED: filled === "root" ? root : journals,
    BYTES: String(pages * PAGE_BYTES),
  };
  const [program, ...args] = filled ? ["unshare", "-Urm", "sh", "-c", ON_FULL_DISK] : ["sh", "-c", WITH_SIZE_LIMIT];
  const { status, stderr } = spawnSync(program!, [...args, BINARY, "rename", SHORT, LONG], { env, encoding: "utf8" });
  if (status !== 1 || !/room/.test(stderr)) return `it exited with ${status}: ${stderr}`;
  if (nameIn(copy) !== SHORT) return "the files are not as they were";
  return readdirSync(journals).some((name) => name.includes(".journal")) ? "a journal is left" : undefined;
}
