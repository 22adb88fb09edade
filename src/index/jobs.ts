/** The work done on one file: reading, hashing, parsing and tokenising. It runs in a worker, or inline for a few. */
import { codeOf, messageOf } from "../base/errors.ts";
import { Lines } from "../base/lines.ts";
import type { Language } from "../extract/language.ts";
import { Surveyed } from "../extract/layout.ts";
import { ParseTimeout } from "../extract/parser.ts";
import type { Facts, Outline } from "../facts/facts.ts";
import type { Layout } from "../facts/layout.ts";
import type { PackedCode } from "../facts/links.ts";
import { type Spellings, spellingsOf } from "../facts/spellings.ts";
import { languageNamed, PLAIN_TEXT } from "../languages/detect.ts";
import { factsOf, packFile } from "../languages/pack-file.ts";
import { isMissing } from "../project/disk.ts";
import { contentSkip, type FileContent, readContent } from "../project/read.ts";
import { type Stamp, stampOf } from "../project/stamp.ts";
import { type FileRecord, packSymbols, skipped } from "../store/writer.ts";
import { interpret } from "./interpret.ts";
import { documentsOf } from "./terms/chunks.ts";

interface BaseJob {
  path: string;
  size: number;
  extensions: Record<string, string>;
  /** Set when an earlier attempt took its worker down: the file is then only text, and this is its problem. */
  failure?: string;
}

export interface IndexJob extends BaseJob {
  type: "index";
  root: string;
  stamp: Stamp;
  /** The hash of the facts that the index already has. */
  known: string | undefined;
}

/** What an edit needs besides. */
export interface Detail {
  offsets?: boolean | undefined;
  layout?: boolean | undefined;
  /** With the keys that are too many for the index. */
  whole?: boolean;
  /** With where these stand, and what the file itself says of each. It takes `offsets`. */
  words?: string[] | undefined;
}

interface OutlineJob extends BaseJob, Detail {
  type: "outline";
  /** With its facts for the resolver. */
  packs?: boolean;
  text: string;
  language: string | undefined;
}

export type Job = IndexJob | OutlineJob;

export type Indexed =
  | { state: "gone"; path: string }
  | { state: "same"; path: string; stamp: Stamp; racy: boolean }
  | { state: "new"; path: string; record: FileRecord; failed: boolean };

export type Parsed = Outline & { packed?: PackedCode | undefined; spellings?: Spellings; layout?: Layout };

export type ResultOf<J extends Job> = J extends IndexJob ? Indexed : Parsed;

let broken = false;

/** After an exception from WASM, this thread's runtime gives wrong trees or none. */
export function isBroken(): boolean {
  return broken;
}

export async function runJob(job: Job): Promise<Indexed | Parsed> {
  if (job.type === "index") return indexFile(job);
  const language = job.language === undefined ? undefined : languageNamed(job.language);
  const lines = job.layout ? new Surveyed(job.text) : new Lines(job.text);
  const facts = await extractSafely(job, language, lines);
  const { symbols, header, problem } = facts;
  const packed = job.packs && { packed: packFile(job.path, facts, language?.linking) };
  return {
    symbols,
    header,
    problem,
    ...packed,
    ...(lines instanceof Surveyed && { layout: lines.layout }),
    ...(job.words && { spellings: spellingsOf(facts, job.words, job.text) }),
  };
}

async function indexFile(job: IndexJob): Promise<Indexed> {
  const { path } = job;
  let content: FileContent;
  try {
    content = readContent(job.root, path);
  } catch (error) {
    if (isMissing(error)) return { state: "gone", path };
    const code = codeOf(error);
    // A change of permissions changes the stamp; any other fault may pass unseen, and is tried again.
    const record = {
      ...skipped(path, `unreadable file (${code ?? messageOf(error)})`),
      ...job.stamp,
      racy: code !== "EACCES",
    };
    return { state: "new", path, record, failed: true };
  }
  const { hash, racy } = content;
  const stamp = stampOf(content);
  if (hash === job.known) return { state: "same", path, stamp, racy };

  const read = await interpret(path, content, job.extensions);
  const skip =
    typeof read === "string"
      ? read
      : content.text === undefined
        ? undefined
        : contentSkip(read.text, read.language?.longLines);
  const base = { ...skipped(path, skip), ...stamp, hash, racy };
  if (typeof read === "string" || skip) return { state: "new", path, record: base, failed: false };

  const lines = new Lines(read.text);
  const facts = await extractSafely(job, read.language, lines);
  const { symbols, problem } = facts;
  const language = read.language?.name ?? PLAIN_TEXT;
  const packed = packFile(path, facts, read.language?.linking);
  const documents = documentsOf(path, lines, symbols);
  const record = { ...base, language, problem, symbols: packSymbols(symbols), documents, code: packed };
  return { state: "new", path, record, failed: broken || job.failure !== undefined };
}

async function extractSafely(job: Job, language: Language | undefined, lines: Lines): Promise<Facts> {
  let problem = job.failure;
  try {
    const { whole, offsets, words } = job.type === "outline" ? job : ({} as Partial<OutlineJob>);
    const layout = lines instanceof Surveyed ? lines.layout : undefined;
    if (!problem) return await factsOf(language, job.path, lines, { whole, offsets, words, layout });
  } catch (error) {
    broken ||= !(error instanceof ParseTimeout);
    problem = error instanceof ParseTimeout ? error.message : `the parser failed (${messageOf(error).slice(0, 100)})`;
  }
  return { symbols: [], header: [], problem };
}
