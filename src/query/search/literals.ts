/**
 * Leads from a message, an environment variable or a config key to the code that raises or reads it. A message that
 * stands in a translation file leads there through its key.
 *
 * @module
 */

import { compareText, distinct } from "../../base/collections.ts";
import { Lines } from "../../base/lines.ts";
import { isCallable } from "../../facts/facts.ts";
import { termsOfWord, wordsOf } from "../../index/terms/terms.ts";
import { languageNamed } from "../../languages/detect.ts";
import { isTranslation } from "../../languages/purposes.ts";
import { currentText } from "../../project/recent-texts.ts";
import { symbolsIn } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { chunksWithIds, fileIdOf } from "../../store/search.ts";
import { TermIndex } from "../../store/term-index.ts";
import type { Standings } from "./files.ts";
import { type Hit, hitAt } from "./hits.ts";
import type { Query } from "./query.ts";
import { routeHandlers } from "./routes.ts";
import type { Scope } from "./scope.ts";

interface Literal {
  text: string;
  /** Finds it in a line of code. */
  pattern: RegExp;
  isMessage: boolean;
}

interface Found {
  hit: Hit;
  line: number;
  lines: Lines;
}

/** Shared among the files that have the literal. In an identifier it is less than what a definition gets. */
const BOOST = { identifier: 1.5, question: 2, report: 0.15 };
const MAX_LITERALS = 6;
const MAX_CHUNKS_READ = 16;
const MAX_LINE_CHARS = 500;
const MAX_TRANSLATIONS_READ = 3;
/** A query without quotes may be a pasted message, if it has this many words. */
const MIN_PASTED_WORDS = 3;
const QUOTED =
  /(?<![\p{L}\p{N}])(?:"([^"\n]{4,200})"|'([^'\n]{4,200})'|`([^`\n]{4,200})`|“([^”\n]{4,200})”)(?![\p{L}\p{N}])/gu;
const VARIABLE = /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/g;
const KEY = /^[A-Za-z][A-Za-z\d]*(?:[._:-]+[A-Za-z\d]+)+$/;
/** It may be a route that no framework's rules know. */
const URL_PATH = /^(?:\/[\w.{}:-]+)+\/?$/;

/** Each hit's score is its boost. */
export function literalUses(db: Database, query: Query, scope: Scope, standings: Standings): Hit[] {
  const literals = literalsIn(query).filter(
    ({ text }) => !URL_PATH.test(text) || routeHandlers(db, query).length === 0,
  );
  if (literals.length === 0) return [];
  const finder = new LiteralFinder(db, scope.root, standings);
  const groups = literals.flatMap((literal) => {
    const found = finder.find(literal);
    const keys = found
      .filter(({ hit }) => literal.isMessage && isTranslation(hit.file))
      .map((each) => keysAt(db, each));
    const byKey = distinct(keys, ([fullest]) => fullest).flatMap((spellings) => finder.firstUsed(spellings));
    const bound = query.form === "report" ? [] : finder.bound(literal.text);
    return [[...bound, ...found.filter(isInCode)], byKey];
  });
  return groups.flatMap((uses) => {
    const files = new Set(uses.flatMap(({ hit }) => (hit.standing === 1 ? hit.fileId : [])));
    const boost = BOOST[query.form] / Math.sqrt(files.size || 1);
    return uses
      .filter(({ hit }) => scope.hasFile?.(hit.file, hit.language) ?? true)
      .map(({ hit, line }) => {
        const symbol = hit.symbol && isCallable(hit.symbol.kind) ? hit.symbol : symbolAt(db, hit.fileId, line);
        return symbol && symbol.id !== hit.symbol?.id ? hitAt(symbol, boost, hit) : { ...hit, score: boost };
      });
  });
}

function literalsIn({ text, form }: Query): Literal[] {
  const quoted = [...text.matchAll(QUOTED)].map((match) => match.slice(1).join("").trim());
  const words = text.split(/\s+/);
  const isPasted = form === "question" && quoted.length === 0 && words.length >= MIN_PASTED_WORDS;
  const messages = [...quoted, ...(isPasted ? [text] : [])].filter((each) => /\s|[^\0-\x7f]/.test(each));
  const variables = new Set(text.match(VARIABLE));
  const keys = [...quoted, ...(form === "report" ? [] : words)].filter(
    (each) => (KEY.test(each) || URL_PATH.test(each)) && !variables.has(each),
  );
  return [
    ...messages.map(messageLiteral),
    ...[...variables].map(form === "report" ? keyLiteral : variableLiteral),
    ...[...new Set(keys)].map(keyLiteral),
  ].slice(0, MAX_LITERALS);
}

/** A settings object often has a member of the same name. */
function variableLiteral(text: string): Literal {
  return { text, pattern: new RegExp(`^(?!\\s*(?:import|from|use) ).*\\b${text}\\b`), isMessage: false };
}

/** Punctuation and spaces may differ, as they do where a string is escaped. A comment is no message. */
function messageLiteral(text: string): Literal {
  const words = wordsOf(text).join("[^\\p{L}\\p{N}]{1,4}");
  return { text, pattern: new RegExp(`(?:["'\`>:=]|^msgstr).*?${words}`, "iu"), isMessage: true };
}

/** A key is read as a string, or as a member of the environment. */
function keyLiteral(text: string): Literal {
  const key = RegExp.escape(text);
  return { text, pattern: new RegExp(`["'\`]${key}["'\`]|(?:[eE]nv\\.|\\$\\{)${key}\\b`), isMessage: false };
}

function isInCode({ hit, lines, line }: Found): boolean {
  const isComment = /^\s*(?:\/\/|\/?\*|#\s|--\s|""")/.test(lines.slice(line));
  return (
    languageNamed(hit.language)?.data !== true &&
    languageNamed(hit.language) !== undefined &&
    !isTranslation(hit.file) &&
    !isComment
  );
}

/** How code may name a translated message, the fullest way first. */
function keysAt(db: Database, { hit, line, lines }: Found): string[] {
  const text = lines.slice(line);
  if (text.startsWith("msgstr")) return /^msgid "(.+)"/.exec(lines.slice(Math.max(1, line - 1)))?.slice(1) ?? [];
  const written = /^\s*(?:<\w+ name=)?["']?([^"'=:]+?)["']?\s*[=:>]/.exec(text)?.[1];
  const path = symbolAt(db, hit.fileId, line)?.qualified ?? "";
  const key = written && !path.endsWith(written) ? written : path;
  // Code may leave out the locale at the root of the file, or put the file's name before the key.
  const fileName = /([^/.]+)\.\w+$/.exec(hit.file)?.[1];
  return key
    ? [...new Set([key, key.slice(key.indexOf(".") + 1), `${fileName}.${key}`, `.${written ?? key}`, written ?? key])]
    : [];
}

function symbolAt(db: Database, fileId: number, line: number): SymbolRow | undefined {
  return symbolsIn(db, fileId).findLast(({ start, end }) => start <= line && line <= end);
}

class LiteralFinder {
  readonly #db: Database;
  readonly #root: string;
  readonly #standings: Standings;
  readonly #index: TermIndex;

  constructor(db: Database, root: string, standings: Standings) {
    this.#db = db;
    this.#root = root;
    this.#standings = standings;
    this.#index = new TermIndex(db);
  }

  /** The uses in code of the first of these keys that has any. */
  firstUsed(keys: string[]): Found[] {
    for (const key of keys) {
      const uses = this.find(keyLiteral(key)).filter(isInCode);
      if (uses.length > 0) return uses;
    }
    return [];
  }

  /** Libraries bind `APP_DB_URL` to the key `app.db.url`, or to `db-url` in a file that sets the prefix `app`. */
  bound(variable: string): Found[] {
    if (variable.match(VARIABLE)?.[0] !== variable) return [];
    const [prefix, ...rest] = variable.toLowerCase().split("_") as [string, ...string[]];
    const usesOf = (parts: string[]): Found[] => {
      const pattern = new RegExp(`["'\`{]${parts.join("[-._:]?")}["'\`}:]`, "i");
      return this.find({ text: parts.join(" "), pattern, isMessage: false }).filter(isInCode);
    };
    const whole = usesOf([prefix, ...rest]);
    const setsPrefix = new RegExp(`prefix\\b.{0,20}["']${prefix}_?["']`, "i");
    if (whole.length > 0) return whole;
    const binders = this.find({ text: `${prefix} env prefix`, pattern: setsPrefix, isMessage: false });
    return binders.length > 0 ? usesOf(rest).filter(({ lines }) => setsPrefix.test(lines.text)) : [];
  }

  /** The first line that has it in each document. */
  find({ text, pattern, isMessage }: Literal): Found[] {
    const ids = this.#chunksWithAll(wordsOf(text).flatMap((word) => termsOfWord(word)[0] ?? []));
    const files = this.#standings(ids.map(fileIdOf));
    const fileOf = (id: number) => files.get(fileIdOf(id))!;
    ids.sort((a, b) => fileOf(b).factor - fileOf(a).factor || compareText(fileOf(a).path, fileOf(b).path) || a - b);
    const translated = isMessage ? ids.filter((id) => isTranslation(fileOf(id).path)) : [];
    const chosen = new Set([...ids.slice(0, MAX_CHUNKS_READ), ...translated.slice(0, MAX_TRANSLATIONS_READ)]);
    return chunksWithIds(this.#db, [...chosen]).flatMap((chunk) => {
      const lines = new Lines(currentText(this.#root, chunk.file) ?? "");
      for (let line = chunk.start; line <= Math.min(chunk.end, lines.count); line++) {
        if (!pattern.test(lines.slice(line).slice(0, MAX_LINE_CHARS))) continue;
        return [{ hit: { ...chunk, chunk: chunk.id, score: 0, standing: fileOf(chunk.id).factor }, line, lines }];
      }
      return [];
    });
  }

  #chunksWithAll(terms: string[]): number[] {
    let ids: Set<number> | undefined;
    // A long term is likely to be rare, and the rest are then read in a few files only.
    for (const text of [...new Set(terms)].sort((a, b) => b.length - a.length)) {
      const kept = new Set<number>();
      const files = ids && new Set([...ids].map(fileIdOf));
      this.#index.postings({ text, prefix: false }).each((id) => (ids?.has(id) ?? true) && kept.add(id), files);
      ids = kept;
      if (ids.size === 0) break;
    }
    return [...(ids ?? [])];
  }
}
