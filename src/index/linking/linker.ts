/** Links the files that are waiting for it, and those whose lookups an edit has touched. */
import { messageOf } from "../../base/errors.ts";
import { Collector, expectMuchWork } from "../../base/runtime.ts";
import type { Links } from "../../facts/links.ts";
import { linkFile } from "../../resolve/link-file.ts";
import { RouteMatcher } from "../../resolve/routing/matcher.ts";
import { requestEdges } from "../../resolve/routing/requests.ts";
import { routesOf } from "../../resolve/routing/table.ts";
import { type Unit, Units } from "../../resolve/units.ts";
import { type Database, DatabaseError } from "../../store/database.ts";
import {
  edgesAndGuessesOf,
  expandChanges,
  unlinkedFiles,
  writeEdges,
  writeImportSet,
  writeLinks,
  writeLookups,
} from "../../store/links.ts";
import { servingFiles, takeUnrouted } from "../../store/routing.ts";
import type { FileRow } from "../../store/rows.ts";
import { storedFacts } from "../../store/stored-facts.ts";
import { noteProblem } from "../../store/writer.ts";

/** A commit writes a few pages of every table, so it waits for enough edges to be worth that, though not for long. */
const TRANSACTION = { edges: 6000, ms: 750 };
const MANY_FILES = 30;
/** Of packed facts. */
const BYTES_PER_COLLECTION = 150_000;

/** Its user holds the indexing lease, and changes no file meanwhile. */
export class Linker {
  readonly #db: Database;
  readonly #units: Units;
  readonly #waiting: number[];
  readonly #collector = new Collector(BYTES_PER_COLLECTION);
  #next = 0;

  /** Must be called in a write transaction. */
  constructor(db: Database, root: string, files: ReadonlyMap<string, FileRow>) {
    expandChanges(db);
    this.#db = db;
    this.#units = new Units(storedFacts(db, root, files, { watchesManifests: true }));
    this.#waiting = unlinkedFiles(db);
    if (this.#waiting.length > MANY_FILES) expectMuchWork();
  }

  get isDone(): boolean {
    return this.#next === this.#waiting.length;
  }

  /** Links some files in one transaction. */
  step(): void {
    const db = this.#db;
    db.write(() => {
      const stop = performance.now() + TRANSACTION.ms;
      for (let edges = 0; !this.isDone && edges < TRANSACTION.edges && performance.now() < stop; ) {
        const id = this.#waiting[this.#next++]!;
        const unit = this.#units.begin(id);
        const links = unit && linkAlone(db, this.#units, unit);
        writeLinks(db, id, links);
        edges += links?.edges.length ?? 0;
        this.#collector.afterWork(unit?.bytes ?? 0);
      }
      for (const [id, keys] of this.#units.sharedLookups) writeLookups(db, id, keys);
      this.#units.sharedLookups.clear();
      for (const set of this.#units.importSets.splice(0)) writeImportSet(db, set);
      if (this.isDone) matchRequests(db);
    });
  }
}

/** Requests lead to routes, which are known only once every file is linked. */
function matchRequests(db: Database): void {
  let matcher: RouteMatcher | undefined;
  for (const { id, path, requests } of takeUnrouted(db)) {
    matcher ??= new RouteMatcher(routesOf(servingFiles(db)));
    const stored = edgesAndGuessesOf(db, id);
    const others = stored.filter(({ role }) => role !== "request");
    const matched = requestEdges(matcher, path, requests);
    if (matched.length > 0 || others.length < stored.length) writeEdges(db, id, [...others, ...matched]);
  }
}

/** A file that the resolver fails on is reported and has no edges, instead of failing every update from then on. */
function linkAlone(db: Database, units: Units, unit: Unit): Links {
  try {
    return linkFile(units, unit);
  } catch (error) {
    if (error instanceof DatabaseError) throw error;
    noteProblem(db, unit.id, `its imports and calls could not be resolved (${messageOf(error).slice(0, 100)})`);
    return { imports: [], edges: [], routing: [], lookups: [...units.lookups] };
  }
}
