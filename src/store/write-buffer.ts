/** Joins writes that follow each other in a file. SQLite makes three for each page of its journal, and one for each page. */
import { writeSync } from "node:fs";

/** Linux caches a write as one block of its size, and counts all of it as written again when a page in it changes. */
const CAPACITY = 1 << 16;

export class WriteBuffer {
  readonly #beforeWrite: () => void;
  #bytes: Uint8Array | undefined;
  #fd = -1;
  #offset = 0;
  #length = 0;
  #failure: unknown;

  constructor(beforeWrite: () => void) {
    this.#beforeWrite = beforeWrite;
  }

  /** Takes at most a page, which is 64 KiB at most. */
  add(fd: number, source: Uint8Array, offset: number): void {
    const follows = fd === this.#fd && offset === this.#offset + this.#length;
    if (!follows || this.#length + source.length > CAPACITY) {
      this.flush();
      this.#fd = fd;
      this.#offset = offset;
    }
    this.#bytes ??= new Uint8Array(CAPACITY);
    this.#bytes.set(source, this.#length);
    this.#length += source.length;
  }

  /**
   * Must come before anything else is done with the files, so that the disk sees the same order as without it.
   *
   * A failure loses writes that SQLite took for done, so it must not roll back from that journal. Every call fails
   * until `recover`, which makes SQLite discard its cache instead.
   */
  flush(): void {
    if (this.#failure) throw this.#failure;
    const [fd, length] = [this.#fd, this.#length];
    if (length === 0) return;
    this.#length = 0;
    this.#fd = -1;
    try {
      this.#beforeWrite();
      for (let done = 0; done < length; ) done += writeSync(fd, this.#bytes!, done, length - done, this.#offset + done);
    } catch (error) {
      this.#failure = error;
      throw error;
    }
  }

  /** For the end of a transaction. */
  recover(): void {
    this.#failure = undefined;
  }
}
