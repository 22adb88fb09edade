/**
 * Entry `n` takes an index from format `n + 1` to the next. A released format is never edited: change `schema.sql`,
 * and add the step that gives an existing index the same tables without losing what it holds.
 */
export const MIGRATIONS: readonly string[] = [
  // Terms come from the source, which the next sweep reads again. Vectors are keyed by text, and so are kept.
  `DROP TABLE chunk_terms;
   CREATE TABLE segments (
     id INTEGER PRIMARY KEY, bytes INTEGER NOT NULL, chunks INTEGER NOT NULL, length INTEGER NOT NULL,
     written INTEGER NOT NULL, dropped TEXT NOT NULL
   );
   CREATE TABLE segment_files (
     file INTEGER PRIMARY KEY, segment INTEGER NOT NULL, chunks INTEGER NOT NULL, length INTEGER NOT NULL
   );
   CREATE INDEX segment_files_by_segment ON segment_files (segment);
   CREATE TABLE postings (segment INTEGER NOT NULL, last BLOB NOT NULL, terms TEXT NOT NULL, bytes BLOB NOT NULL);
   CREATE UNIQUE INDEX postings_by_term ON postings (segment, last);
   ALTER TABLE files ADD COLUMN inode REAL NOT NULL DEFAULT 0;`,
];
