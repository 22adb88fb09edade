/** Gives every chunk that deserves one a vector. Each batch is stored as it arrives, so an interruption loses little. */
import { setImmediate, setTimeout } from "node:timers/promises";
import { SextantError } from "../../base/errors.ts";
import { number } from "../../base/format.ts";
import { Lines } from "../../base/lines.ts";
import { readContent } from "../../project/read.ts";
import type { Database } from "../../store/database.ts";
import { Locks } from "../../store/locks.ts";
import { chunksWithIds } from "../../store/search.ts";
import {
  attachVectors,
  chunkIdsOf,
  type PendingFile,
  pendingFiles,
  storedWidth,
  storeVector,
  vectorId,
  vectorKey,
} from "../../store/vectors.ts";
import type { Embedder } from "./embedder.ts";
import { documentText, isWorthEmbedding, TEXT_VERSION } from "./texts.ts";
import { quantise } from "./vectors.ts";

export interface EmbedOptions {
  /** Do nothing if more texts than this are waiting, or another process is at work. */
  atMost?: number;
  onNotice?(message: string): void;
  onDownload?(done: number, total: number): void;
  onEmbed?(done: number, total: number): void;
}

interface Document {
  id: number;
  key: Uint8Array;
  text: string;
}

/** Texts and files are taken in rounds of at most this many, which bounds memory and the work that a kill loses. */
const ROUND = 128;

/** What files are marked with once they are embedded. */
export function modelMark(embedder: Embedder): string {
  return `${embedder.model} ${TEXT_VERSION}`;
}

/** Returns how many texts were embedded. */
export async function embedPending(
  db: Database,
  root: string,
  embedder: Embedder,
  options: EmbedOptions,
): Promise<number> {
  if (pendingFiles(db, modelMark(embedder)).length === 0) return 0;
  // A lease of its own: indexing must not wait for it, and two processes must not pay for the same texts.
  const locks = new Locks(`${db.path}.embedding`);
  try {
    while (!locks.tryLease()) {
      if (options.atMost !== undefined) return 0;
      await setTimeout(200);
    }
    return await new Run(db, root, embedder, options).run();
  } finally {
    locks.close();
  }
}

class Run {
  readonly #db: Database;
  readonly #root: string;
  readonly #embedder: Embedder;
  readonly #options: EmbedOptions;
  #width: number | undefined;
  #done = 0;
  #total = 0;

  constructor(db: Database, root: string, embedder: Embedder, options: EmbedOptions) {
    this.#db = db;
    this.#root = root;
    this.#embedder = embedder;
    this.#options = options;
    this.#width = storedWidth(db, modelMark(embedder));
  }

  async run(): Promise<number> {
    const { destination, name } = this.#embedder;
    const mark = modelMark(this.#embedder);
    const files = pendingFiles(this.#db, mark);
    const seen = new Set<string>();
    let characters = 0;
    for (const file of files) {
      for (const { text } of this.#unknown(this.#documents(file) ?? [], seen)) characters += text.length;
      if (seen.size > (this.#options.atMost ?? Infinity)) return 0;
      await setImmediate();
    }
    this.#total = seen.size;
    if (this.#total > 0) await this.#embedder.prepare(this.#options.onDownload);
    if (this.#total > 0 && destination) {
      this.#options.onNotice?.(
        `Sending ${number(this.#total)} texts from this project (${number(characters)} characters) to ${destination} for ${name}`,
      );
    }

    for (let next = 0; next < files.length; await setImmediate()) {
      const round = new Map<PendingFile, Document[]>();
      for (let count = 0; next < files.length && count < ROUND; count++) {
        const documents = this.#documents(files[next++]!);
        if (documents) round.set(files[next - 1]!, documents);
        count += documents?.length ?? 0;
      }
      await this.#embed(this.#unknown([...round.values()].flat(), new Set()));
      this.#db.write(() => {
        for (const [file, documents] of round) attachVectors(this.#db, file, mark, documents);
      });
    }
    return this.#done;
  }

  /** Undefined if the file is no longer what was indexed; the next sweep brings it back. */
  #documents({ id, path, hash }: PendingFile): Document[] | undefined {
    const { model, maxChars } = this.#embedder;
    const chunks = isWorthEmbedding(path) ? this.#db.read(() => chunksWithIds(this.#db, chunkIdsOf(this.#db, id))) : [];
    if (!chunks.some(({ symbol }) => symbol)) return [];
    let lines: Lines;
    try {
      const content = readContent(this.#root, path);
      if (content.hash !== hash) return undefined;
      lines = new Lines(content.text ?? "");
    } catch {
      return undefined;
    }
    return chunks.flatMap((chunk) => {
      const text = documentText(chunk, lines, maxChars);
      return text ? [{ id: chunk.id, key: vectorKey(model, text), text }] : [];
    });
  }

  /** Those with no stored vector, each text once. */
  #unknown(documents: Document[], seen: Set<string>): Document[] {
    if (documents.length === 0) return documents;
    return this.#db.read(() =>
      documents.filter(({ key }) => {
        const name = Buffer.from(key).toString("latin1");
        return !seen.has(name) && vectorId(this.#db, key) === undefined && seen.add(name);
      }),
    );
  }

  async #embed(queue: Document[]): Promise<void> {
    const { batchSize, concurrency, name } = this.#embedder;
    const work = async (): Promise<void> => {
      while (queue.length > 0) {
        const batch = queue.splice(0, batchSize);
        const vectors = await this.#embedder.embed(
          batch.map(({ text }) => text),
          "document",
        );
        this.#width ??= vectors[0]!.length;
        if (vectors.some(({ length }) => length !== this.#width)) {
          throw new SextantError(
            `Cannot embed with ${name}: its vectors are no longer ${this.#width} wide; give the new model a name of its own`,
          );
        }
        this.#db.write(() => {
          for (const [i, { key }] of batch.entries()) storeVector(this.#db, key, quantise(vectors[i]!));
        });
        this.#done += batch.length;
        this.#options.onEmbed?.(this.#done, this.#total);
      }
    };
    // After a failure, the batches that are under way still get stored.
    const stop = (error: unknown): unknown => {
      queue.length = 0;
      return error;
    };
    const [failure] = (await Promise.all(Array.from({ length: concurrency }, () => work().catch(stop)))).filter(
      Boolean,
    );
    if (failure) throw failure;
  }
}
