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
  problem TEXT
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
-- Its columns hold terms that are already split and stemmed.
CREATE VIRTUAL TABLE chunk_terms USING fts5 (
  name, path, signature, doc, body,
  content = '', contentless_delete = 1, tokenize = 'ascii'
);
CREATE VIRTUAL TABLE chunk_vocabulary USING fts5vocab (chunk_terms, 'row');
