/** What stands around a symbol in the graph: what it calls, what calls it, and the tests that reach it. */
import { distinct } from "../../base/collections.ts";
import { isCallable, isType } from "../../facts/facts.ts";
import { isTestOrSupport } from "../../languages/purposes.ts";

import type { SymbolRow } from "../../store/rows.ts";
import { calleesOf } from "../graph/callees.ts";
import { provenUses } from "../graph/references.ts";
import type { GraphView } from "../graph/view.ts";
import { inlineTests } from "../impact/inline-tests.ts";

/** How many callers are asked for their tests, when no test uses the symbol itself. */
const CALLERS_FOLLOWED = 5;

/** A symbol, or a use outside any, such as one in a test's callback. */
export type Place = Pick<SymbolRow, "file" | "start" | "end" | "signature" | "qualified">;

export interface Neighbours {
  callees: Place[];
  callers: Place[];
  tests: Place[];
}

/** Proven edges only: a guess by name is not worth its tokens. */
export function neighboursOf(graph: GraphView, root: string, symbol: SymbolRow): Neighbours {
  const isTest = testsIn(graph, root);
  const callees = calleesOf(graph, [symbol], () => "")
    .callees.filter(({ confidence, symbol: { kind } }) => confidence !== "AMBIGUOUS" && isMajor(kind))
    .map((callee) => callee.symbol);
  const users = usersOf(graph, [symbol]);
  let { tests = [], callers = [] } = Object.groupBy(users, (user) => (isTest(user) ? "tests" : "callers"));
  if (tests.length === 0) {
    const followed = callers.filter(isSymbol).slice(0, CALLERS_FOLLOWED);
    tests = usersOf(graph, followed).filter(isTest);
  }
  return { callees, callers, tests };
}

function isMajor(kind: SymbolRow["kind"]): boolean {
  return isCallable(kind) || isType(kind) || kind === "macro";
}

function usersOf(graph: GraphView, symbols: SymbolRow[]): Place[] {
  const places = provenUses(graph, symbols)
    .filter(({ role }) => role === "call" || role === "request" || role === "use" || role === "extends")
    .map(
      ({ file, owner, line }): Place =>
        graph.symbol(file.id, owner) ?? { file: file.path, start: line, end: line, signature: "", qualified: "" },
    );
  return distinct(places, ({ file, qualified }) => `${file}#${qualified}`);
}

function isSymbol(place: Place): place is SymbolRow {
  return "id" in place;
}

function testsIn(graph: GraphView, root: string): (place: Place) => boolean {
  const isInlineTest = inlineTests(root);

  return (place) => {
    if (isTestOrSupport(place.file)) return true;
    if (!isSymbol(place)) return false;
    // Only a nested function can be in a module of tests, and a hub has too many callers to load every outline.
    return isInlineTest(place, place.parent >= 0 && place.kind === "function" ? graph.outline(place.fileId) : []);
  };
}
