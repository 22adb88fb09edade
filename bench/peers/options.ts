/** The benchmark's command line. */
import { statSync } from "node:fs";
import { parseArgs } from "node:util";
import { wholeNumber } from "../../src/cli/arguments.ts";
import { CORPORA, type CorpusName } from "../corpus.ts";

const NAMES = Object.keys(CORPORA) as CorpusName[];
const GROUPS = ["cold", "noop", "update", "start", "read", "callers", "search", "tools", "edit"] as const;

export type Group = (typeof GROUPS)[number];

export interface Options {
  kind: CorpusName | "folder";
  /** As it was given. */
  corpus: string;
  groups: Set<Group>;
  runs: number;
  workers: number;
  peers: boolean;
  floor: boolean;
  cache: string | undefined;
  checkout: string | undefined;
}

export const USAGE: string = `Usage: npm run bench:peers -- [OPTION...] [FOLDER]

  --corpus NAME|FOLDER       What to index: ${NAMES.join(", ")} (default: django)
  --checkout FOLDER          A git checkout that holds the application's commit, to use instead of GitHub
  --runs N                   Rounds (default: 5)
  --workers N                Threads of Sextant and the floor (default: 2)
  --only GROUP,...           Of ${GROUPS.join(", ")} (default: all; for go, cold and search; for an application, cold)
  --no-peers, --no-floor     Leave those out
  --cache FOLDER             Keeps corpora and peers (default: sextant-bench-cache in the temporary folder)

It measures dist/sextant, or the binary that SEXTANT names.`;

/** Undefined if help was asked for. */
export function readOptions(): Options | undefined {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const { values, positionals } = parseArgs({
    options: {
      corpus: text,
      runs: text,
      workers: text,
      only: text,
      cache: text,
      checkout: text,
      "no-peers": flag,
      "no-floor": flag,
      help: flag,
    },
    allowPositionals: true,
  });
  if (values.help) return undefined;
  const [corpus = "django", ...more] = [values.corpus ?? [], positionals].flat();
  if (more.length > 0) throw new Error(`Cannot measure both ${corpus} and ${more[0]}; name one corpus`);
  const kind = (positionals.length === 0 && NAMES.find((name) => name === corpus)) || "folder";
  if (kind === "folder" && !statSync(corpus, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(
      `Cannot measure "${corpus}": it is not a folder; name one, or pass --corpus with ${NAMES.join(", ")}`,
    );
  }
  const isApplication = kind !== "django" && kind !== "go" && kind !== "folder";
  if (values.checkout && !isApplication) {
    throw new Error(`Cannot use --checkout for ${corpus}: it is not one of the applications; leave it out`);
  }
  const usual: readonly Group[] = isApplication ? ["cold"] : kind === "go" ? ["cold", "search"] : GROUPS;
  const groups = values.only?.split(",").map(groupNamed) ?? usual;
  return {
    kind,
    corpus,
    groups: new Set(groups),
    runs: wholeNumber("runs", values.runs) ?? 5,
    workers: wholeNumber("workers", values.workers) ?? 2,
    peers: !values["no-peers"],
    floor: !values["no-floor"],
    cache: values.cache,
    checkout: values.checkout,
  };
}

function groupNamed(name: string): Group {
  const group = GROUPS.find((known) => known === name);
  if (!group) throw new Error(`Cannot use "${name}" for --only: choose from ${GROUPS.join(", ")}`);
  return group;
}
