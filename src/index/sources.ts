/** The files that a user names, read and parsed straight from the disk. It never waits for the store. */
import { codeOf, SextantError } from "../base/errors.ts";
import { Lines } from "../base/lines.ts";
import type { Outline } from "../facts/facts.ts";
import { resolveFile } from "../project/paths.ts";
import type { FileContent } from "../project/read.ts";
import { currentContent, type Version } from "../project/recent-texts.ts";
import { loadSettings } from "../project/settings.ts";
import { mayPass, pauseAfter } from "./failures.ts";
import type { Detail, Parsed } from "./jobs.ts";
import type { Parsers } from "./parsers.ts";

/** A file's text and its spans, from one read. */
export interface Source {
  path: string;
  language: string;
  hash: string;
  lines: Lines;
  outline: Outline;
}

interface Parse {
  language: string | undefined;
  outline: Promise<Outline>;
  /** How often it has failed before in a way that may pass. */
  retries: number;
  /** Set when it has failed: when to parse again, in epoch milliseconds. */
  expiresAt?: number;
}

const MAX_PAUSE_MS = 86_400_000;

export class Sources {
  readonly #root: string;
  readonly #cwd: string | undefined;
  readonly #parsers: Parsers;
  /** An outline is kept for as long as its text is. */
  readonly #parses = new WeakMap<Version, Parse>();

  constructor(root: string, cwd: string | undefined, parsers: Parsers) {
    this.#root = root;
    this.#cwd = cwd;
    this.#parsers = parsers;
  }

  text(file: string): { path: string; lines: Lines } {
    const { path, text } = this.#read(file);
    if (text === undefined) throw new SextantError(`Cannot read "${path}": it is a binary file; name a text file`);
    return { path, lines: new Lines(text) };
  }

  async source(file: string): Promise<Source> {
    const content = this.#read(file);
    const { path, hash, size, version } = content;
    const { extensions } = loadSettings(this.#root, {});
    const read = await (await import("./interpret.ts")).interpret(path, content, extensions);
    if (typeof read === "string") throw new SextantError(`Cannot read "${path}": ${read}; name a text file`);

    const { text } = read;
    const language = read.language?.name;
    const outline = await this.#outline(version, language, () =>
      this.#parsers.one({ type: "outline", path, size, extensions, text, language, whole: true }),
    );
    return { path, language: language ?? "text", hash, lines: new Lines(text), outline };
  }

  parse(path: string, text: string, language: string | undefined, detail: Detail = {}): Promise<Parsed> {
    const { extensions } = loadSettings(this.#root, {});
    return this.#parsers.one({
      type: "outline",
      path,
      size: text.length,
      extensions,
      text,
      language,
      packs: true,
      ...detail,
    });
  }

  #outline(version: Version, language: string | undefined, run: () => Promise<Outline>): Promise<Outline> {
    const last = this.#parses.get(version);
    const known = last?.language === language ? last : undefined;
    if (known && Date.now() < (known.expiresAt ?? Infinity)) return known.outline;
    const parse: Parse = { language, outline: run(), retries: known ? known.retries + 1 : 0 };
    this.#parses.set(version, parse);
    parse.outline.then(
      ({ problem }) => {
        if (mayPass(problem)) parse.expiresAt = Date.now() + Math.min(pauseAfter(parse.retries), MAX_PAUSE_MS);
      },
      () => this.#parses.delete(version),
    );
    return parse.outline;
  }

  #read(file: string): FileContent & { path: string; version: Version } {
    const path = resolveFile(this.#root, file, this.#cwd);
    let content: FileContent & { version: Version };
    try {
      content = currentContent(this.#root, path);
    } catch (error) {
      if (!codeOf(error)) throw error;
      throw new SextantError(`Cannot read "${path}" (${codeOf(error)}): check that it exists and is readable`);
    }
    if (content.version.isPrivateKey) {
      throw new SextantError(
        `Cannot read "${path}": it is a secret file (a private key), which Sextant never reads; open it yourself`,
      );
    }
    return { ...content, path };
  }
}
