/**
 * Lets a first index only append.
 *
 * A transaction journals and rewrites every page that it touches, and rows that arrive file by file touch every page
 * of a tree that is sorted by anything else. So those trees are taken down first, and each is built once, in order,
 * when its rows are all there. Meanwhile every statement gives the same rows, by scanning. The schema itself says
 * what is still to build, so a crash loses nothing.
 *
 * @module
 */
import type { Database } from "./database.ts";
import { definitionOf } from "./schema.ts";

export interface SortedTrees {
  /** It is keyed by `column` and then `file`, but the other way round while it is filled. */
  table: string;
  column: string;
  /** The first is missing exactly while the trees are down. */
  indexes: [string, ...string[]];
}

/** Filled as files are stored. Linking reads them. */
export const NAME_TREES: SortedTrees = {
  table: "published",
  column: "key",
  indexes: ["symbols_by_name", "published_by_file"],
};
/** Filled as files are linked, so they are the last to be built. */
export const LINK_TREES: SortedTrees = { table: "uses", column: "target", indexes: ["imports_by_target"] };

export function isDown(db: Database, { indexes }: SortedTrees): boolean {
  return db.value("SELECT 1 FROM sqlite_schema WHERE name = ?", indexes[0]) === undefined;
}

export function takeDownTrees(db: Database): void {
  db.write(() => {
    for (const trees of [NAME_TREES, LINK_TREES]) {
      if (isDown(db, trees)) continue;
      const { table, column, indexes } = trees;
      for (const index of indexes) db.exec(`DROP INDEX ${index}`);
      const byFile = `CREATE TABLE ${table} (${column} INTEGER, file INTEGER, PRIMARY KEY (file, ${column})) WITHOUT ROWID`;
      redefine(db, table, byFile, `file, ${column}`);
    }
  });
}

/** Does nothing if they stand. Its caller holds the indexing lease. */
export function buildTrees(db: Database, trees: SortedTrees): void {
  const { table, column, indexes } = trees;
  if (!isDown(db, trees)) return;
  db.writeLarge(() => {
    redefine(db, table, definitionOf(table), `${column}, file`);
    for (const index of indexes) db.exec(definitionOf(index));
  });
}

function redefine(db: Database, table: string, definition: string, order: string): void {
  db.exec(`
    ALTER TABLE ${table} RENAME TO unsorted;
    ${definition};
    INSERT INTO ${table} SELECT * FROM unsorted ORDER BY ${order};
    DROP TABLE unsorted`);
}
