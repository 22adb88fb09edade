/** What is known of a name that the index does not have. */

import type { Database } from "../../store/database.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { NoRoute, NoSymbol } from "../notes.ts";
import { type Lead, leadsInIndex, partsOf } from "../packages/leads.ts";
import { Served } from "../routes/served.ts";
import { unindexed } from "../search/blind-spots.ts";
import { isSettled } from "./beyond.ts";
import { lookUpSymbols, noSymbol, type SymbolQuery, suggestSymbols } from "./symbol-lookup.ts";

/** What the index says of a name: the project's symbols or their miss, and the imports that may mean it instead. */
export interface Indexed {
  rows: SymbolRow[];
  leads: Lead[];
  miss: NoSymbol | NoRoute | undefined;
}

export function lookUpOrMiss(db: Database, query: SymbolQuery): Indexed {
  const rows = lookUpSymbols(db, query);
  const leads = query.file !== undefined || isSettled(rows, query) ? [] : leadsInIndex(db, partsOf(query.name));
  if (rows.length > 0) return { rows, leads, miss: undefined };
  // A package's import explains its own miss, so near names would be sought in vain.
  return { rows, leads, miss: leads.some(({ isPackage }) => isPackage) ? noSymbol(query, []) : missOf(db, query) };
}

export function missOf(db: Database, query: SymbolQuery): NoSymbol | NoRoute {
  const route = routeMissOf(db, query);
  if (route) return route;
  const spots = unindexed(db).filter(({ path }) => (query.file ?? path) === path);
  return { ...noSymbol(query, suggestSymbols(db, query)), unindexed: spots };
}

/** Undefined unless a route is the likeliest meaning of the name. */
export function routeMissOf(db: Database, { name, file, route }: SymbolQuery): NoRoute | undefined {
  if (!route) return undefined;
  const served = Served.of(db);
  const total = served.routes.length;
  if (total === 0 && !route.isSure) return undefined;
  const unhandled = served.named(route).find((each) => served.handlersOf([each]).length === 0);
  const declaredAt = unhandled && `${unhandled.filePath}:${unhandled.line}`;
  return { type: "no-route", name, file, total, near: served.near(route), declaredAt };
}
