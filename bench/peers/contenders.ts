/**
 * How each program is run, on a copy of the corpus that is its own.
 *
 * A benchmark that did other work than it says would be worse than none, so every run's output is checked.
 *
 * @module
 */
import { join } from "node:path";
import { compile } from "../../build/compile.ts";
import { BINARY, type Subject } from "../subject.ts";
import { type Cost, costOf, type Place } from "./cost.ts";
import type { Counts } from "./floor/count.ts";
import { COLBY, OPTAVE } from "./install.ts";

export const SEXTANT = "Sextant";
export const FLOOR = "floor";

export interface Contender extends Place {
  name: string;
  /** Reads the whole corpus. Our own programs also say what they found. */
  index(): Cost & { counts?: Counts };
  /** The floor keeps nothing. */
  store?: Store;
}

interface Store {
  folder: string;
  /** Fails unless the program says that so many files changed. */
  update(changed: 0 | 1): Cost;
  /** Text that names what a function calls. */
  callees(name: string): string;
  serve: string[];
}

export const OFFLINE = {
  DO_NOT_TRACK: "1",
  NO_UPDATE_CHECK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_DAEMON: "1",
  CODEGRAPH_NO_INSTALL_REFRESH: "1",
};

export function sextant(subject: Subject): Contender {
  const { root, env } = subject;
  const run = (...args: string[]): Cost => costOf([BINARY, ...args, root, "--json"], subject);
  return {
    name: SEXTANT,
    root,
    env,
    index: () => withCounts(run("index")),
    store: {
      folder: env.SEXTANT_HOME!,
      update: (changed) =>
        saying(run("update"), new RegExp(`"updated": ?${changed}\\b`), updateFault(SEXTANT, changed)),
      callees: (name) => subject.run("callees", name, "--project", root, "--json").stdout,
      serve: [BINARY, "serve", root],
    },
  };
}

export function floor({ root, env }: Subject): Contender {
  const binary = join(root, "..", "floor");
  // The product's own build, with other entry points, so that the two cannot come to differ in a flag.
  compile(binary, [], ["bench/peers/floor/main.ts", "bench/peers/floor/worker.ts"]);
  const index = () => withCounts(costOf([binary, root, env.SEXTANT_WORKERS!], { root, env }));
  return { name: FLOOR, root, env, index };
}

export function colby(subject: Subject, launcher: string): Contender {
  const { name } = COLBY;
  const place = peerPlace(subject, { CODEGRAPH_KERNEL_DEBUG: "1" });
  const run = (...args: string[]): Cost => costOf([launcher, ...args], place);
  const reports = [/Already up to date/, /Synced 1 changed file/];
  return {
    name,
    ...place,
    index: () => saying(run("init", "-y", "."), /\[codegraph-kernel\] loaded /, engineFault(name)),
    store: {
      folder: join(place.root, ".codegraph"),
      update: (changed) => saying(run("sync", "."), reports[changed]!, updateFault(name, changed)),
      callees: (caller) => run("callees", caller, "--limit", "1000", "--json").stdout,
      serve: [launcher, "serve", "--mcp"],
    },
  };
}

export function optave(subject: Subject, command: string[]): Contender {
  const { name } = OPTAVE;
  const place = peerPlace(subject, {});
  const run = (...args: string[]): Cost => costOf([...command, ...args], place);
  const reports = [/No changes detected/, /Incremental: 1 changed/];
  return {
    name,
    ...place,
    index: () => saying(run("build", "."), /Native build orchestrator completed/, engineFault(name)),
    store: {
      folder: join(place.root, ".codegraph"),
      update: (changed) => saying(run("build", "."), reports[changed]!, updateFault(name, changed)),
      callees: (caller) => run("query", caller, "--depth", "1", "--json").stdout,
      serve: [...command, "mcp"],
    },
  };
}

function peerPlace({ root, env }: Subject, own: Record<string, string>): Place {
  return { root, env: { HOME: env.HOME!, PATH: "/usr/bin:/bin", ...OFFLINE, ...own } };
}

function withCounts(cost: Cost): Cost & { counts: Counts } {
  const { files, symbols } = JSON.parse(cost.stdout);
  return { ...cost, counts: { files, symbols } };
}

function saying(cost: Cost, expected: RegExp, fault: string): Cost {
  const said = cost.stdout + cost.stderr;
  if (!expected.test(said)) throw new Error(`${fault}. It said:\n${said.slice(-2000)}`);
  return cost;
}

function engineFault(name: string): string {
  return `${name} did not use its native engine; use a platform that it has one for, or pass --no-peers`;
}

function updateFault(name: string, changed: number): string {
  return `The update of ${name} should have found ${changed === 0 ? "no" : "one"} changed file`;
}
