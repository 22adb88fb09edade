/** Tells twins, which take each other's place in different builds, from overloads and mere namesakes. */

import { parentOf } from "../../base/folders.ts";
import { Build, buildOf, Flag } from "../../facts/facts.ts";
import { unpackCode } from "../../facts/unpack.ts";
import { shareScope, symbolsQualified } from "../../store/edges.ts";
import { packedCode } from "../../store/links.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { type GraphView, linkingOf } from "./view.ts";

interface Standing {
  isOrdinary: boolean;
  /** Whether other files can name it. */
  isShared: boolean;
}

/** One of two twins is outside the ordinary build, and those are few, however many namesakes there are. */
export function twinsBeside(graph: GraphView, symbol: SymbolRow): SymbolRow[] {
  const { name, qualified, language } = symbol;
  const family = linkingOf(language)?.family;
  const isUnusual = (one: SymbolRow): boolean => !standingOf(graph, one).isOrdinary;
  const all = graph.once(`alike ${family} ${name} ${qualified}`, () =>
    symbolsQualified(graph.db, name, qualified).filter((other) => linkingOf(other.language)?.family === family),
  );
  if (all.length < 2) return [];
  const candidates = isUnusual(symbol)
    ? all
    : graph.once(`unusual ${family} ${name} ${qualified}`, () => all.filter(isUnusual));
  return candidates.filter((other) => other.id !== symbol.id && canSwap(graph, symbol, other));
}

function canSwap(graph: GraphView, a: SymbolRow, b: SymbolRow): boolean {
  if (a.fileId === b.fileId) return true;
  // Where each file is a module, twins are files side by side, or folders.
  const isNear = linkingOf(a.language)?.sharedScope
    ? shareScope(graph.db, a.fileId, b.fileId)
    : parentOf(a.file) === parentOf(b.file) || parentOf(parentOf(a.file)) === parentOf(parentOf(b.file));
  return isNear && standingOf(graph, a).isShared && standingOf(graph, b).isShared;
}

function standingOf(graph: GraphView, { fileId, file, key, language }: SymbolRow): Standing {
  const { isBuilt, byKey } = graph.once(`standings ${fileId}`, () => {
    const packed = packedCode(graph.db, fileId);
    const code = packed && unpackCode(packed, fileId, false);
    const byKey = new Map<number, Standing>();
    for (const item of code?.declarations.toReversed() ?? []) {
      const isShared = item.is(Flag.exported) || item.container !== undefined;
      byKey.set(item.key, { isOrdinary: buildOf(item) === Build.ordinary, isShared });
    }
    return { isBuilt: linkingOf(language)?.inOrdinaryBuild?.(file, code?.condition ?? "") ?? true, byKey };
  });
  const { isOrdinary = true, isShared = false } = byKey.get(key) ?? {};
  return { isOrdinary: isBuilt && isOrdinary, isShared };
}
