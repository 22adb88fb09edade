/**
 * Measures Sextant, its peers and its floor, and prints a Markdown table.
 *
 * A machine's speed drifts, so the contenders take turns within each measure of each round. Each has its own copy
 * of the corpus, an empty home and a clean environment. The peers keep their default settings, but run without
 * telemetry, update checks or daemons. A ratio is of two medians, and a MB is 1,000,000 bytes.
 *
 * - CPU is the user and system time of the whole process tree, and memory the largest resident set of one process.
 * - A cold index starts with no index, and with the files in the system's cache. Its size is that of its whole folder.
 * - An update runs from spawn to exit: with nothing changed, or after all got the same call added in one function.
 * - A tool's time is the round trip from the MCP SDK's client, after one call to warm it up. Each round starts a server
 *   and asks about 30 other functions, evenly spaced through the export.
 * - One sweep is `get_symbol` for a name that occurs once, and so an upper bound. "Beyond the sweep" is a call, less
 *   such a sweep just before it, plus a ping.
 * - An edit runs from writing a new function to the answer of `find_dependencies` that lists it as a caller.
 *
 * @module
 */
import { existsSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../src/base/errors.ts";
import { Cache } from "../cache.ts";
import { CORPORA, fetchCorpus } from "../corpus.ts";
import { BINARY, Subject } from "../subject.ts";
import { coldIndex, idleUpdate, oneFileUpdate, serverStart } from "./commands.ts";
import { type Contender, colby, floor, optave, sextant } from "./contenders.ts";
import { editSites, type Site } from "./edits.ts";
import { COLBY, installColby, installOptave, OPTAVE } from "./install.ts";
import { type Group, type Options, readOptions, USAGE } from "./options.ts";
import { Results, TARGETS } from "./results.ts";
import { connect, Session } from "./serving.ts";
import { evenly, type Survey, surveyOf } from "./survey.ts";

/** A file that changed just before it was indexed is hashed again by every update, which is not the steady state. */
const SETTLE_MS = 3000;
const WITH_PEERS: Group[] = ["cold", "noop", "update", "start"];
const IN_SERVER: Group[] = ["read", "callers", "search", "tools", "edit"];

function corpusFolder({ kind, corpus, cache, checkout }: Options): string {
  if (kind === "folder") return corpus;
  return new Cache(cache).entry(CORPORA[kind].folder, (target) => fetchCorpus(CORPORA[kind], target, checkout));
}

function rivals(options: Options, copy: () => Subject): Contender[] {
  const { kind, groups } = options;
  const found: Contender[] = [];
  if (options.peers && WITH_PEERS.some((group) => groups.has(group))) {
    const cache = new Cache(options.cache);
    found.push(colby(copy(), installColby(cache)));
    // No target on Go names it.
    if (kind !== "go") found.push(optave(copy(), installOptave(cache)));
  }
  if (options.floor && groups.has("cold")) found.push(floor(copy()));
  return found;
}

async function measure(options: Options, subject: Subject, contenders: Contender[], results: Results): Promise<Survey> {
  const { groups, runs } = options;
  const { serve } = contenders[0]!.store!;
  let survey: Survey | undefined;
  let sites: Site[] = [];
  await sleep(SETTLE_MS);
  if (!groups.has("cold")) for (const { index } of contenders) index();

  for (let round = 0; round < runs; round++) {
    console.error(`Round ${round + 1} of ${runs}`);
    const turns = contenders.map((_, at) => contenders[(at + round) % contenders.length]!);
    if (groups.has("cold")) coldIndex(turns, results);
    if (!survey) {
      survey = surveyOf(subject);
      if (groups.has("update") || groups.has("edit")) sites = editSites(subject.root, survey);
      if (groups.has("update") && sites.length < runs) {
        throw new Error(`Each round edits another file, and only ${sites.length} will do; pass --runs ${sites.length}`);
      }
    }
    if (groups.has("noop")) idleUpdate(turns, results);
    if (groups.has("update")) oneFileUpdate(turns, results, evenly(sites, runs, 0.5)[round]!);
    if (groups.has("start")) await serverStart(turns, results);
    if (!IN_SERVER.some((group) => groups.has(group))) continue;

    const client = await connect(serve, subject);
    try {
      const session = new Session(client, results, survey, (round + 0.5) / runs);
      if (groups.has("read")) await session.reads();
      if (groups.has("callers")) await session.beyondSweep("find_dependencies");
      if (groups.has("search")) {
        await session.beyondSweep("resolve_edit_target");
        await session.beyondSweep("search_code");
      }
      if (groups.has("tools")) await session.otherTools();
      if (groups.has("edit")) await session.edits(subject.root, sites);
      if (groups.has("callers")) await session.lateCallers();
    } finally {
      await client.close();
    }
  }
  return survey!;
}

async function main(): Promise<void> {
  const options = readOptions();
  if (!options) return console.log(USAGE);
  if (!existsSync(BINARY)) throw new Error(`There is no binary at ${BINARY}; run "npm run build", or set SEXTANT`);
  const { kind, corpus, runs, workers } = options;
  const folder = corpusFolder(options);
  const copy = (): Subject => {
    const subject = new Subject(folder, workers);
    process.once("exit", () => subject.delete());
    return subject;
  };
  const subject = copy();
  const contenders = [sextant(subject), ...rivals(options, copy)];
  const names = contenders.map(({ name }) => name);
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0]!.toFixed(1)} at the start`;
  const results = new Results();
  const { languages, lines, sourceMb } = await measure(options, subject, contenders, results);

  const title = kind === "folder" ? corpus : CORPORA[kind].title;
  const peers = [COLBY, OPTAVE].flatMap(({ name, version }) => (names.includes(name) ? `${name} ${version}` : []));
  console.log(`${title}: ${languages.size} source files, ${lines} lines, ${sourceMb.toFixed(1)} MB.`);
  console.log(`${[machine, `workers: ${workers}`, `rounds: ${runs}`, ...peers].join("; ")}.\n`);
  console.log(results.table(names, TARGETS[kind]));
}

// Without a handler, an interrupt would leave the copies behind.
process.once("SIGINT", () => process.exit(130));
await main().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
