/** The graph's tables, as the linker writes them: packed facts, edges, and the work that is still to do. */
import { ROLES } from "../facts/facts.ts";
import { sharedKey } from "../facts/keys.ts";
import type { Edge, ImportSet, Links, PackedCode } from "../facts/links.ts";
import { isDown, LINK_TREES } from "./bulk.ts";
import type { Database } from "./database.ts";
import { writeRouting } from "./routing.ts";

const EDGE_WORDS = 5;
const GUESS = 32;

/** Replaces a file's packed facts, and queues it for linking. Returns the keys that it started or stopped publishing. */
export function writeCode(db: Database, id: number, code: PackedCode | undefined): number[] {
  const before = new Set(db.all<[number]>("SELECT key FROM published WHERE file = ?", id).map(([key]) => key));
  const after = new Set(code?.published);
  for (const key of before.difference(after)) db.run("DELETE FROM published WHERE key = ? AND file = ?", key, id);
  for (const key of after.difference(before)) db.run("INSERT INTO published VALUES (?, ?)", key, id);
  if (code) {
    db.run("INSERT OR REPLACE INTO code VALUES (?, ?)", id, code.bytes);
    db.run("INSERT OR IGNORE INTO unlinked VALUES (?)", id);
  } else if (packedCode(db, id)) {
    db.run("DELETE FROM code WHERE file = ?", id);
    writeLinks(db, id, undefined);
  }
  return [...before.symmetricDifference(after)];
}

export function packedCode(db: Database, id: number): Uint8Array | undefined {
  return db.value<Uint8Array>("SELECT bytes FROM code WHERE file = ?", id);
}

/** Ordered by path, so that no result depends on the order in which files were indexed. */
export function publishers(db: Database, key: number): number[] {
  const sql = "SELECT f.id FROM published p JOIN files f ON f.id = p.file WHERE p.key = ? ORDER BY f.path";
  return db.all<[number]>(sql, key).map(([id]) => id);
}

export function publishes(db: Database, file: number, key: number): boolean {
  return db.value("SELECT 1 FROM published WHERE key = ? AND file = ?", key, file) !== undefined;
}

export function writeLinks(db: Database, id: number, links: Links | undefined): void {
  writeEdges(db, id, links?.edges);
  writeRouting(db, id, links?.routing ?? []);
  db.run("DELETE FROM imports WHERE file = ?", id);
  db.run("DELETE FROM unlinked WHERE file = ?", id);
  if (!links) {
    db.run("DELETE FROM lookups WHERE file = ?", id);
    return;
  }

  writeLookups(db, id, links.lookups);
  links.imports.forEach(({ line, module, target = null, set, package: name = null, state }, i) => {
    db.run("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?)", id, i, line, module, set?.id ?? target, name, state);
  });
}

export function writeImportSet(db: Database, { id, files }: ImportSet): void {
  db.run("DELETE FROM imports WHERE file = ?", id);
  for (const [i, file] of files.entries())
    db.run("INSERT INTO imports VALUES (?, ?, 0, '', ?, NULL, 'resolved')", id, i, file);
}

/** Those of a file or, under a negative id, of an answer that files share. */
export function writeLookups(db: Database, id: number, keys: number[]): void {
  db.run("INSERT OR REPLACE INTO lookups VALUES (?, ?)", id, new Uint8Array(new Int32Array(keys).buffer));
}

export function writeEdges(db: Database, id: number, edges: Edge[] | undefined): void {
  const [before, after] = [targetsOf(edgesAndGuessesOf(db, id)), targetsOf(edges ?? [])];
  for (const target of before.difference(after)) db.run("DELETE FROM uses WHERE target = ? AND file = ?", target, id);
  for (const target of after.difference(before)) db.run("INSERT INTO uses VALUES (?, ?)", target, id);
  if (!edges) {
    db.run("DELETE FROM edges WHERE file = ?", id);
    return;
  }
  const words = new Int32Array(edges.length * EDGE_WORDS);
  let at = 0;
  for (const { owner, line, file, key, role, inferred, isGuess } of edges) {
    words[at++] = owner;
    words[at++] = line;
    words[at++] = file;
    words[at++] = key;
    words[at++] = ROLES.indexOf(role) * 2 + (inferred ? 1 : 0) + (isGuess ? GUESS : 0);
  }
  db.run("INSERT OR REPLACE INTO edges VALUES (?, ?)", id, new Uint8Array(words.buffer));
}

/** The edges that start in a file. `keep` sees each one's target before it is built. */
export function edgesOf(db: Database, id: number, keep?: (file: number, key: number) => boolean): Edge[] {
  return edgesAndGuessesOf(db, id, keep).filter(({ isGuess }) => !isGuess);
}

/** The same with the requests that may mean another route. */
export function edgesAndGuessesOf(db: Database, id: number, keep?: (file: number, key: number) => boolean): Edge[] {
  const words = fromBlob(db.value<Uint8Array>("SELECT words FROM edges WHERE file = ?", id));
  const edges: Edge[] = [];
  for (let at = 0; at < words.length; at += EDGE_WORDS) {
    const file = words[at + 2]!;
    const key = words[at + 3]!;
    if (keep && !keep(file, key)) continue;
    const kind = words[at + 4]!;
    edges.push({
      owner: words[at]!,
      line: words[at + 1]!,
      file,
      key,
      role: ROLES[(kind & ~GUESS) >> 1]!,
      inferred: (kind & 1) === 1,
      isGuess: (kind & GUESS) !== 0,
    });
  }
  return edges;
}

/** What `uses` lists a file under: the files that it points into, and the negated hashes of its unresolved names. */
function targetsOf(edges: Edge[]): Set<number> {
  return new Set(edges.map(({ file, key }) => file || -key));
}

export function hasLinks(db: Database): boolean {
  return db.value("SELECT 1 FROM lookups LIMIT 1") !== undefined;
}

export function hasLinkWork(db: Database): boolean {
  const sql = "SELECT 1 FROM unlinked UNION ALL SELECT 1 FROM changes UNION ALL SELECT 1 FROM unrouted LIMIT 1";
  return db.value(sql) !== undefined || isDown(db, LINK_TREES);
}

export function addChanges(db: Database, keys: number[]): void {
  for (const key of keys) db.run("INSERT OR IGNORE INTO changes VALUES (?)", key);
}

/** Queues every file that looked up a changed key. */
export function expandChanges(db: Database): void {
  const changed = new Set(db.all<[number]>("SELECT key FROM changes").map(([key]) => key));
  if (changed.size === 0) return;
  for (const id of filesThatLookedUp(db, changed))
    db.run(id > 0 ? "INSERT OR IGNORE INTO unlinked VALUES (?)" : "DELETE FROM lookups WHERE file = ?", id);
  db.run("DELETE FROM changes");
}

/** Gives the shared answers that did, too, and those who used them. */
export function filesThatLookedUp(db: Database, keys: ReadonlySet<number>): number[] {
  const changed = new Set(keys);
  const shared = new Set<number>();
  // One shared answer may rest on another.
  for (let known = -1; known < shared.size; ) {
    known = shared.size;
    for (const id of holding(db, "file < 0", changed)) shared.add(id);
    for (const id of shared) changed.add(sharedKey(id));
  }
  return [...shared, ...holding(db, "file > 0", changed)];
}

function holding(db: Database, where: string, changed: ReadonlySet<number>): number[] {
  const files: number[] = [];
  // Every lookup of the project is compared, and a table of the keys' low bits rules out nearly all of them.
  const sieve = new Uint8Array(0x10000);
  for (const key of changed) sieve[key & 0xffff] = 1;
  db.each<[number, Uint8Array]>(`SELECT file, keys FROM lookups WHERE ${where}`, [], ([id, blob]) => {
    // Read by the byte, since a view of each row as words would cost more than the row.
    for (let at = 0; at < blob.length; at += 4) {
      const low = blob[at]! | (blob[at + 1]! << 8);
      if (sieve[low] && changed.has(low | (blob[at + 2]! << 16) | (blob[at + 3]! << 24))) return void files.push(id);
    }
  });
  return files;
}

/** By path, so that neighbours, which use the same files, are linked together. */
export function unlinkedFiles(db: Database): number[] {
  return db
    .all<[number]>("SELECT u.file FROM unlinked u LEFT JOIN files f ON f.id = u.file ORDER BY f.path")
    .map(([id]) => id);
}

/** Forgets all packed facts and links, which another extractor's version may not be able to read. */
export function clearGraph(db: Database): void {
  for (const table of [
    "code",
    "published",
    "edges",
    "lookups",
    "uses",
    "imports",
    "unlinked",
    "routing",
    "unrouted",
    "changes",
    "manifests",
  ]) {
    db.run(`DELETE FROM ${table}`);
  }
}

export function hasOtherFileUnder(db: Database, folder: string, path: string): boolean {
  // "0" follows "/", so the range is everything in the folder.
  const sql = "SELECT 1 FROM files WHERE path > ? AND path < ? AND path != ? AND path NOT LIKE '%/' LIMIT 1";
  return db.value(sql, `${folder}/`, `${folder}0`, path) !== undefined;
}

/** Null if the manifest was absent; undefined if nobody has asked for it. */
export function storedManifest(db: Database, path: string): string | null | undefined {
  return db.get<[string | null]>("SELECT text FROM manifests WHERE path = ?", path)?.[0];
}

export function storedManifests(db: Database): [string, string | null][] {
  return db.all("SELECT path, text FROM manifests");
}

export function storeManifest(db: Database, path: string, text: string | null): void {
  db.run("INSERT OR REPLACE INTO manifests VALUES (?, ?)", path, text);
}

export function forgetManifest(db: Database, path: string): void {
  db.run("DELETE FROM manifests WHERE path = ?", path);
}

function fromBlob(blob: Uint8Array | undefined): Int32Array {
  return blob ? new Int32Array(blob.buffer, blob.byteOffset, blob.length >> 2) : new Int32Array();
}
