/** What the index offers for a task: the symbols that it names, the best hits, and who uses the first of them. */
import { distinct } from "../../base/collections.ts";
import { isCallable, isType } from "../../facts/facts.ts";
import { termsOf } from "../../index/terms/terms.ts";
import { filesWithIds, symbolsIn } from "../../store/catalog.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import { subjectsAmong } from "../graph/references.ts";
import { GraphView } from "../graph/view.ts";
import { parseRouteName } from "../routes/route-name.ts";
import type { Hit } from "../search/hits.ts";
import { parseQuery, type Query } from "../search/query.ts";
import { scoreSymbols } from "../search/rank.ts";
import { noteCoverage } from "../search/ranked.ts";
import { routeHandlers } from "../search/routes.ts";
import { scopeOf } from "../search/scope.ts";
import type { Step } from "../trace/trace.ts";
import { chainIn } from "./chain.ts";
import { type Neighbours, neighboursOf } from "./neighbours.ts";
import { type Page, pagesOf } from "./pages.ts";
import { quotedBy } from "./quoted.ts";

const MAX_HITS = 50;
const MAX_ROWS = 40;
const MAX_NAMED = 8;
/** A word with more definitions than this names none of them. */
const MAX_NAMESAKES = 3;
const LEADERS = 2;
/** The share of a task that a symbol's name, signature and doc must hold for the task to be its description. */
const DESCRIBED = 0.8;
const MIN_DESCRIBING_WORDS = 3;
const DESCRIBED_AMONG = 5;

/** The words with which a task asks for each kind of neighbour. */
const ASKS: Record<keyof Neighbours, RegExp> = {
  tests: /\b(?:tests?|tested|specs?)\b/i,
  callers:
    /\b(?:callers?|(?:who|what) (?:calls|uses)|where\b.*\b(?:called|used)|usages?|rename|signature|parameter)\b/i,
  callees: /\b(?:callees?|does\b.*\b(?:call|use)|depends? on)\b/i,
};

export interface Candidates {
  query: Query;
  /**
   * - `name`: the task is the name of the subjects, or their route.
   * - `clear`: it describes one subject, or quotes the doc of a few, and nothing else comes near.
   * - `open`: it may be about many places. The subjects are the symbols that it names.
   * - `miss`: the project seems to have no such thing.
   */
  verdict: "name" | "clear" | "open" | "miss";
  subjects: SymbolRow[];
  /** The best first. */
  rows: SymbolRow[];
  /** The same, with the places that are in no symbol. */
  hits: Hit[];
  worth: Map<string, number>;
  /** Those that the task has a use for. */
  around: Map<SymbolRow, Partial<Neighbours>>;
  pages: Map<string, Page>;
  /** Between two symbols or routes that it names. Empty if it asks for one, and none is found. */
  chain: Step[] | undefined;
}

export async function candidatesFor(call: Call, task: string): Promise<Candidates> {
  const { workspace, notes } = call;
  const query = parseQuery(task);
  const scope = scopeOf(workspace.root, {});
  const { files, ...found } = await workspace.search(notes, query, (db, { nearest }) => {
    const graph = new GraphView(db);
    const ranking = scoreSymbols(db, query, scope, nearest?.(db, scope));
    const ranked = ranking.hits.map(({ row }) => row);
    const handlers = routeHandlers(db, query).map(([handler]) => handler);
    const exact = handlers.length > 0 && parseRouteName(task) ? handlers : definitionsOf(graph, query, ranked);
    const symbols = namedIn(graph, query, ranked);
    const served = handlers.length <= MAX_NAMESAKES ? handlers : [];
    const named = exact.length > 0 ? exact : distinct([...served, ...symbols], ({ id }) => id);
    const clear = named.length > 1 || query.isTask ? undefined : described(query, ranked, ranking.worth);
    const quoted = quotedBy(query.text, ranked);
    const isClear = quoted.length > 0 || (clear && named.every((row) => row === clear));
    const verdict = exact.length > 0 ? "name" : isClear ? "clear" : ranking.miss && !named[0] ? "miss" : "open";
    const subjects =
      verdict === "clear" ? withBodies(quoted.length > 0 ? quoted : [clear!], ranked) : named.slice(0, MAX_ROWS);
    const rows = verdict === "name" ? subjects : ranked.slice(0, MAX_ROWS);
    const hits = verdict === "name" ? [] : worthShowing(query, ranking.withPlaces);
    noteCoverage(
      call,
      db,
      { text: task, scope, sought: "symbol", miss: verdict === "miss" ? ranking.miss : undefined },
      rows.length + hits.length,
    );

    const asked = (["tests", "callers", "callees"] as const).filter((type) => {
      return verdict === "name" ? type !== "callees" : query.form === "question" && ASKS[type].test(task);
    });
    const around = new Map(
      (asked.length > 0 ? subjects.slice(0, LEADERS) : []).map((row) => {
        const all = neighboursOf(graph, workspace.root, row);
        return [row, Object.fromEntries(asked.map((type) => [type, all[type]]))];
      }),
    );
    const ids = new Set([...subjects, ...rows, ...hits].map(({ fileId }) => fileId));
    const files = filesWithIds(db, [...ids]).map((row) => ({ row, symbols: symbolsIn(db, row.id) }));
    const chain = verdict === "name" ? undefined : chainIn(graph, workspace.root, query, symbols);
    return { verdict, subjects, rows, hits, worth: ranking.worth, around, chain, files } as const;
  });
  return { ...found, query, pages: await pagesOf(workspace, files) };
}

/** If the task is a symbol's name, nothing else is wanted. */
function definitionsOf(graph: GraphView, query: Query, ranked: SymbolRow[]): SymbolRow[] {
  const name = query.form === "identifier" ? query.names.at(-1) : undefined;
  return name ? subjectsAmong(graph, bearersOf(name, ranked)) : [];
}

/** The functions and types that a sentence names, in its order. */
function namedIn(graph: GraphView, query: Query, ranked: SymbolRow[]): SymbolRow[] {
  const { text, words, form } = query;
  const names = query.names.filter(({ word, inTitle, owner }) => {
    const isMarked = owner !== "" || text.includes(`${word}(`) || text.includes(`\`${word}\``);
    // A capital alone may only start a sentence.
    return inTitle && (isMarked || /_|.\p{Lu}\p{Ll}/u.test(word));
  });
  const owners = new Set(names.map(({ owner }) => owner));
  const bearers = names
    .filter(({ word }) => !owners.has(word))
    .map((name) =>
      subjectsAmong(graph, bearersOf(name, ranked)).filter(({ kind }) => isCallable(kind) || isType(kind)),
    );
  // "parse and render" names two functions, though neither word looks like code.
  const plain = words.map((word) => ranked.filter(({ name, kind }) => name === word && isCallable(kind)));
  const isList = form === "question" && plain.length > 1 && plain.every((rows) => rows.length > 0);
  const chosen = (isList ? plain : bearers).flatMap((rows) => (rows.length <= MAX_NAMESAKES ? rows.slice(0, 1) : []));
  return distinct(chosen, ({ id }) => id).slice(0, MAX_NAMED);
}

function bearersOf({ word, owner }: Query["names"][number], ranked: SymbolRow[]): SymbolRow[] {
  const named = ranked.filter((row) => row.name === word);
  const owned = named.filter(({ qualified }) => `.${qualified}`.endsWith(`.${owner}.${word}`));
  return owned.length > 0 ? owned : named;
}

/** A doc may stand on an overload's signature, while the code is in a later one that has none. */
function withBodies(rows: SymbolRow[], ranked: SymbolRow[]): SymbolRow[] {
  const lastOverload = ({ fileId, qualified, start }: SymbolRow) =>
    ranked
      .filter((row) => row.fileId === fileId && row.qualified === qualified && row.start > start && row.doc === "")
      .sort((a, b) => b.start - a.start)
      .slice(0, 1);
  return distinct(
    rows.flatMap((row) => [row, ...lastOverload(row)]),
    ({ id }) => id,
  );
}

/** The one leading symbol whose own words say nearly all that the task does. */
function described({ form, words }: Query, ranked: SymbolRow[], worth: Map<string, number>): SymbolRow | undefined {
  if (form !== "question" || words.length < MIN_DESCRIBING_WORDS) return undefined;
  const wanted = words.map((word) => termsOf(word).split(" ")[0]!);
  const highest = Math.max(...worth.values());
  // A word that the project lacks counts as much as its rarest.
  const sum = (terms: string[]) => terms.reduce((total, term) => total + (worth.get(term) ?? highest), 0);
  const shares = ranked.slice(0, DESCRIBED_AMONG).map(({ qualified, signature, doc }) => {
    const own = new Set(termsOf(`${qualified} ${signature} ${doc}`).split(" "));
    return sum(wanted.filter((term) => own.has(term))) / sum(wanted);
  });
  const best = Math.max(...shares);
  const at = shares.indexOf(best);
  return best >= DESCRIBED && at === shares.lastIndexOf(best) && isCallable(ranked[at]!.kind) ? ranked[at] : undefined;
}

/** A message, a key or a variable that is the whole query has led to its code, and what merely shares words is noise. */
function worthShowing({ form, isTask }: Query, hits: Hit[]): Hit[] {
  const isLed = form !== "report" && !isTask && hits[0]?.lead && hits[0].isCertain;
  return (isLed ? hits.filter(({ lead }) => lead) : hits).slice(0, MAX_HITS);
}
