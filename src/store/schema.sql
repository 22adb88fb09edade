-- The index of one project. It holds no copy of the source: text is always read from the disk.
-- A symbol's or a chunk's id is its file's id * 2^20 + its position in the file, so a file's rows are one range.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  language TEXT NOT NULL,
  size INTEGER NOT NULL,
  mtime REAL NOT NULL,
  ctime REAL NOT NULL,
  -- 1 if the file changed so near its reading that only its hash can vouch for it.
  racy INTEGER NOT NULL,
  hash TEXT NOT NULL,
  extractor INTEGER NOT NULL,
  -- Why it is left out, or NULL.
  skip TEXT,
  -- Why its symbols may be incomplete, or NULL.
  problem TEXT,
  inode REAL NOT NULL DEFAULT 0
);

CREATE TABLE symbols (
  id INTEGER PRIMARY KEY,
  key INTEGER NOT NULL,
  parent INTEGER NOT NULL,
  name TEXT NOT NULL COLLATE NOCASE,
  qualified TEXT NOT NULL,
  kind TEXT NOT NULL,
  first_line INTEGER NOT NULL,
  last_line INTEGER NOT NULL,
  signature TEXT NOT NULL,
  doc TEXT NOT NULL
);
CREATE INDEX symbols_by_name ON symbols (name);

-- Search documents: a symbol, a part of a long one, or the text between symbols (symbol = -1).
CREATE TABLE chunks (
  id INTEGER PRIMARY KEY,
  symbol INTEGER NOT NULL,
  first_line INTEGER NOT NULL,
  last_line INTEGER NOT NULL
);
-- The terms of the chunks that were written together.
CREATE TABLE segments (
  id INTEGER PRIMARY KEY,
  bytes INTEGER NOT NULL,
  -- Of the files that it still speaks for: their chunks, and those chunks' length in terms.
  chunks INTEGER NOT NULL,
  length INTEGER NOT NULL,
  -- That length when it was written.
  written INTEGER NOT NULL,
  -- The ids of the files that it no longer speaks for, each after a space.
  dropped TEXT NOT NULL
);
CREATE TABLE segment_files (
  file INTEGER PRIMARY KEY,
  segment INTEGER NOT NULL,
  chunks INTEGER NOT NULL,
  length INTEGER NOT NULL
);
CREATE INDEX segment_files_by_segment ON segment_files (segment);
-- A block of a segment's sorted terms, under its last term in UTF-16BE. store/postings.ts gives the bytes.
CREATE TABLE postings (segment INTEGER NOT NULL, last BLOB NOT NULL, terms TEXT NOT NULL, bytes BLOB NOT NULL);
CREATE UNIQUE INDEX postings_by_term ON postings (segment, last);

-- What the graph needs of a file's facts, packed by facts/pack.ts.
CREATE TABLE code (file INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
-- The names that a file offers to a shared scope, and its constructors, as keys from facts/keys.ts.
CREATE TABLE published (key INTEGER NOT NULL, file INTEGER NOT NULL, PRIMARY KEY (key, file)) WITHOUT ROWID;
CREATE INDEX published_by_file ON published (file);
-- The text that links were made from; NULL where a manifest was looked for and not found.
CREATE TABLE manifests (path TEXT PRIMARY KEY, text TEXT);

-- A negative target is a whole package, whose files are the targets of the rows that have it as their file.
CREATE TABLE imports (
  file INTEGER NOT NULL,
  position INTEGER NOT NULL,
  line INTEGER NOT NULL,
  module TEXT NOT NULL,
  target INTEGER,
  package TEXT,
  -- 'resolved', 'unresolved' or 'implied'.
  state TEXT NOT NULL,
  PRIMARY KEY (file, position)
) WITHOUT ROWID;
CREATE INDEX imports_by_target ON imports (target) WHERE target IS NOT NULL;

-- A file's calls and references: five 32-bit words each (owner, line, target file, target key, role and confidence).
CREATE TABLE edges (file INTEGER PRIMARY KEY, words BLOB NOT NULL);
-- Which files have edges into a file, or (negated) call a name that they could not resolve.
CREATE TABLE uses (target INTEGER NOT NULL, file INTEGER NOT NULL, PRIMARY KEY (target, file)) WITHOUT ROWID;
-- The keys that linking a file looked up, misses included, as 32-bit words.
CREATE TABLE lookups (file INTEGER PRIMARY KEY, keys BLOB NOT NULL);

-- What a file adds to the routes, and the requests that it sends, as JSON lists of the facts in facts/routing.ts.
CREATE TABLE routing (file INTEGER PRIMARY KEY, serving TEXT NOT NULL, requests TEXT NOT NULL);

-- Work that a crash must not lose: keys whose answers have changed, files that are still to be linked, and files whose
-- requests are still to be matched (0 if the routes have changed).
CREATE TABLE changes (key INTEGER PRIMARY KEY);
CREATE TABLE unlinked (file INTEGER PRIMARY KEY);
CREATE TABLE unrouted (file INTEGER PRIMARY KEY);

-- Vectors cost time or money, so nothing deletes them: a text that comes back is never embedded again.
-- `key` is 16 bytes of SHA-256 over the model and the text; `bytes` has one signed byte a dimension.
CREATE TABLE vectors (id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE, bytes BLOB NOT NULL);
CREATE TABLE chunk_vectors (chunk INTEGER PRIMARY KEY, vector INTEGER NOT NULL);
-- The files whose chunks all have their vectors, and from which model. The rest are still to be embedded.
CREATE TABLE embedded (file INTEGER PRIMARY KEY, model TEXT NOT NULL);
