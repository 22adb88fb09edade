/** Several servers on one project, while its files are edited and its branches switched. */
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual, promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { messageOf } from "../src/base/errors.ts";
import { modulePath, moduleText, type Random, StressProject, seeded } from "./stress-project.ts";
import { BINARY } from "./subject.ts";

export interface ServerOptions {
  servers: number;
  seed: number;
  /** It goes on until both have passed. */
  seconds: number;
  edits: number;
  pauseMs: number;
  /** Makes the project large enough for sweeps to be skipped, and overflows the queues of events. Linux only. */
  skips?: boolean;
}

export interface ServerReport {
  edits: number;
  switches: number;
  calls: number;
  overflows: number;
  faults: string[];
}

const BRANCHES = 3;
const PADDING_FILES = 3000;

export async function stressServers(options: ServerOptions): Promise<ServerReport> {
  const { servers, seed, seconds, edits, pauseMs, skips } = options;
  const random = seeded(seed);
  const project = new StressProject(30, 4);
  const report: ServerReport = { edits: 0, switches: 0, calls: 0, overflows: 0, faults: [] };
  const clients = Array.from({ length: servers }, () => new Client({ name: "sextant-stress", version: "0" }));

  const call = async (client: Client, name: string, args: Record<string, unknown>): Promise<string> => {
    report.calls++;
    const { content, isError } = await client.callTool({ name, arguments: args });
    const { text } = (content as { text: string }[])[0]!;
    if (isError) throw new Error(`${name} failed: ${text}`);
    return text;
  };
  const note = (error: unknown): void => void report.faults.push(`edit ${report.edits}: ${messageOf(error)}`);

  try {
    const padding = Array.from({ length: skips ? PADDING_FILES : 0 }, (_, i) => join(project.root, `n${i}.txt`));
    for (const path of padding) writeFileSync(path, "");
    await commitBranches(project);
    // Half of them watch, so updates also start by themselves.
    const transports = clients.map(
      (_, i) =>
        new StdioClientTransport({
          command: BINARY,
          args: ["serve", project.root],
          env: { ...project.env, SEXTANT_WATCH: String(i % 2) },
        }),
    );
    await Promise.all(clients.map((client, i) => client.connect(transports[i]!)));

    for (const stop = Date.now() + seconds * 1000; Date.now() < stop || report.edits < edits; await sleep(pauseMs)) {
      const module = 1 + random(project.modules - 1);
      const switches = report.edits++ % 4 === 3;
      if (switches) report.switches++;
      // One sweep counts the files, and the next watches them, once their stamps are no longer fresh.
      for (let round = 0; skips && round < 2; round++) {
        await sleep(60);
        await Promise.all(clients.map((client) => call(client, "find_by_keyword", { query: "mark_0_" }).catch(note)));
      }
      // A call that overlaps the edit may see either state, but must not fail.
      const overlapping = ["search_code", "find_by_keyword"].map((name) =>
        call(clients[random(servers)]!, name, { query: `step_${module}_0` }).catch(note),
      );
      const change = (): Promise<unknown> =>
        switches
          ? git(project, "checkout", "--force", `b${random(BRANCHES)}`)
          : edit(project, module, BRANCHES + report.edits, random);
      if (skips && report.edits % 3 === 0) {
        report.overflows++;
        await overflowQueues(
          transports.map(({ pid }) => pid!),
          padding.slice(0, 2),
          change,
        );
      } else await change();
      const checks = clients.map((client, i) =>
        check(project, module, i + report.edits, (name, args) => call(client, name, args)).catch(note),
      );
      await Promise.all([...overlapping, ...checks]);
    }
    if (project.run("export") !== project.run("export", "fresh")) note("the export is not a fresh one");
    if (skips && !transports.some(({ pid }) => watchesOf(pid!) > PADDING_FILES)) note("no server watched the files");
    return report;
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    project.delete();
  }
}

export function watchesOf(pid: number): number {
  const folder = `/proc/${pid}/fdinfo`;
  const read = (fd: string): string => (existsSync(join(folder, fd)) ? readFileSync(join(folder, fd), "utf8") : "");
  return readdirSync(folder).flatMap((fd) => read(fd).match(/^inotify/gm) ?? []).length;
}

/** Stops the processes, fills their queues by touching two files in turn, and makes a change whose events are lost. */
export async function overflowQueues(pids: number[], files: string[], change: () => Promise<unknown>): Promise<void> {
  const capacity = Number(readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
  for (const pid of pids) process.kill(pid, "SIGSTOP");
  try {
    for (let i = 0; i < capacity + 1000; i++) utimesSync(files[i % 2]!, 1, 1);
    await change();
  } finally {
    for (const pid of pids) process.kill(pid, "SIGCONT");
  }
}

function git({ root, env }: StressProject, ...args: string[]): Promise<unknown> {
  const identity = ["-c", "user.name=Stress", "-c", "user.email=stress@example.com"];
  return promisify(execFile)("git", [...identity, ...args], { cwd: root, env });
}

async function commitBranches(project: StressProject): Promise<void> {
  await git(project, "init");
  for (let branch = 0; branch < BRANCHES; branch++) {
    project.writeRevision(branch);
    await git(project, "checkout", "-b", `b${branch}`);
    await git(project, "add", "--all");
    await git(project, "commit", "--message", `Revision ${branch}`);
  }
}

async function edit(project: StressProject, module: number, version: number, random: Random): Promise<void> {
  const path = join(project.root, modulePath(module));
  const text = moduleText(module, version, project.functions);
  const way = random(5);
  if (way === 0) return rm(path, { force: true });
  if (way < 3) return writeFile(path, text);
  await writeFile(`${path}.new`, text);
  await rename(`${path}.new`, path);
}

/** Asks one of three questions about a module, and works out the answer from the disk. */
async function check(
  { root }: StressProject,
  module: number,
  turn: number,
  call: (name: string, args: Record<string, unknown>) => Promise<string>,
): Promise<void> {
  const exists = (other: number): boolean => existsSync(join(root, modulePath(other)));
  const file = modulePath(module);
  const lines = exists(module) ? readFileSync(join(root, file), "utf8").split("\n") : [];
  const start = lines.findIndex((line) => line.startsWith("def mark_")) + 1;
  const name = /mark\w+/.exec(lines[start - 1] ?? "")?.[0];
  const expect = (found: unknown, wanted: unknown): void => {
    if (isDeepStrictEqual(found, wanted)) return;
    throw new Error(`${file}: got ${JSON.stringify(found)}, but the disk says ${JSON.stringify(wanted)}`);
  };

  if (!name || turn % 3 === 0) {
    const hits: { name: string; file: string; start: number }[] = JSON.parse(
      await call("find_by_keyword", { query: `mark_${module}_` }),
    );
    const found = hits.filter((hit) => hit.file === file && hit.name.startsWith("mark_"));
    expect(
      found.map((hit) => [hit.name, hit.start]),
      name ? [[name, start]] : [],
    );
  } else if (turn % 3 === 1) {
    const body = [`${file}:${start}-${start + 1}`, ...lines.slice(start - 1, start + 1)];
    expect((await call("read_symbol_body", { name })).trimEnd(), body.join("\n"));
  } else {
    const { upstream } = JSON.parse(await call("find_dependencies", { target: file, direction: "upstream" }));
    expect(
      upstream.map(({ filePath }: { filePath: string }) => filePath),
      exists(module + 1) ? [modulePath(module + 1)] : [],
    );
  }
}
