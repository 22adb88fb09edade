/** What symbols call and use. */

import { distinct } from "../../base/collections.ts";
import { hash32 } from "../../base/hash.ts";
import { isCallable, isType, type Role } from "../../facts/facts.ts";
import { symbolsNamed } from "../../store/catalog.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { addressOf } from "./references.ts";
import { CONFIDENCES, type Confidence, confidenceOf, type GraphView, linkingOf } from "./view.ts";

/** A name with more definitions than this says too little for them to be listed. */
export const MAX_CANDIDATES = 3;

interface Callee {
  symbol: SymbolRow;
  role: Role;
  confidence: Confidence;
  /** Which of the symbols asked about uses it. */
  user: SymbolRow;
}

export interface Callees {
  /** Each once: calls in source order, then other uses, then the guesses. */
  callees: Callee[];
  /** Called names that have too many definitions to list. */
  vague: string[];
}

/** An unresolved call keeps only its name's hash, so `lineOf` gives the source line on which to find the name. */
export function calleesOf(
  graph: GraphView,
  users: SymbolRow[],
  lineOf: (file: string, line: number) => string,
): Callees {
  const callees: Callee[] = [];
  const vague = new Set<string>();
  for (const user of users) {
    const within = (line: number) => line >= user.start && line <= user.end;
    // A type answers for its members, and a value for its initialiser, whose calls its surroundings own.
    const isWhole = !isCallable(user.kind);
    const guessed = new Set<number>();
    for (const { owner, line, file, key, role, inferred, isGuess } of graph.edgesAndGuesses(user.fileId)) {
      if (isWhole ? !within(line) : owner !== user.key) continue;
      if (file !== 0) {
        const symbol = graph.symbol(file, key);
        if (!symbol || (isWhole && file === user.fileId && isPartOf(symbol, user))) continue;
        callees.push({ symbol, role, confidence: isGuess ? "AMBIGUOUS" : confidenceOf(inferred), user });
      } else if (!guessed.has(key)) {
        guessed.add(key);
        const name = nameOn(lineOf(user.file, line), key) ?? "";
        const candidates = candidatesFor(graph, name, user.language);
        if (candidates.length > MAX_CANDIDATES) vague.add(name);
        else for (const symbol of candidates) callees.push({ symbol, role: "call", confidence: "AMBIGUOUS", user });
      }
    }
  }
  const rank = ({ role, confidence }: Callee) =>
    confidence === "AMBIGUOUS" ? 4 : (role === "call" ? 0 : 2) + CONFIDENCES.indexOf(confidence);
  callees.sort((a, b) => rank(a) - rank(b));
  return {
    callees: distinct(callees, ({ symbol, user }) => `${addressOf(user)}\n${addressOf(symbol)}`),
    vague: [...vague],
  };
}

function isPartOf(symbol: SymbolRow, whole: SymbolRow): boolean {
  return symbol.id === whole.id || symbol.qualified.startsWith(`${whole.qualified}.`);
}

function nameOn(line: string, hash: number): string | undefined {
  const words = line.match(/[#$]?[\p{L}\p{N}_$]+[?!]?/gu) ?? [];
  return words.flatMap((word) => [word, word.replace(/^[#$]|[?!]$/g, "")]).find((word) => hash32(word) === hash);
}

export function candidatesFor(graph: GraphView, name: string, language: string): SymbolRow[] {
  const family = linkingOf(language)?.family;
  const named = symbolsNamed(graph.db, name).filter(
    (symbol) =>
      symbol.name === name &&
      (isCallable(symbol.kind) || isType(symbol.kind)) &&
      linkingOf(symbol.language)?.family === family,
  );
  return distinct(named, addressOf);
}
