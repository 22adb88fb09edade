/**
 * Counts the terms of a file's chunks, and packs them for the store.
 *
 * It gives what `termsOf` gives, but every byte of a project passes through here, so it makes no string for a word
 * that it has met: words are known by two 32-bit hashes.
 *
 * @module
 */
import { ByteWriter, sizeOfNumber } from "../store/postings.ts";
import type { FileTerms } from "../store/segments.ts";
import { termsOfWord, wordsOf } from "./terms.ts";

class Term {
  readonly text: string;
  /** In the chunk being counted. */
  frequency = 0;
  /** Where its postings in this file start and end, and their size once packed; 0 while it has none. */
  first = 0;
  last = 0;
  size = 0;

  constructor(text: string) {
    this.text = text;
  }
}

interface Word {
  check: number;
  terms: Term[];
  /** Another word with the same first hash. */
  next: Word | undefined;
}

const MAX_WORDS = 100_000;
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));
/** The words of a posting. */
const Posting = { chunk: 0, frequency: 1, length: 2, next: 3, words: 4 } as const;

const words = new Map<number, Word>();
const terms = new Map<string, Term>();

/** One counts at a time, since all share the words that were met. */
export class TermCounter {
  static #open: TermCounter | undefined;
  readonly #inFile: Term[] = [];
  readonly #inChunk: Term[] = [];
  #postings = new Int32Array(1 << 10);
  #used: number = Posting.words;
  #chunks = 0;
  #chunkLength = 0;
  #length = 0;

  constructor() {
    // One that never finished has left its counts in the terms.
    if (TermCounter.#open || words.size > MAX_WORDS) {
      words.clear();
      terms.clear();
    }
    TermCounter.#open = this;
  }

  /** Adds to the current chunk. */
  count(text: string, weight: number, start = 0, end: number = text.length): void {
    for (let at = start; at < end; at++) {
      let code = text.charCodeAt(at);
      if (code < 128 && IN_WORD[code] === 0) continue;
      const from = at;
      let hash = 0;
      let check = 0;
      // Beyond ASCII anything may be part of a word; `learn` tells.
      do {
        hash = Math.imul(hash ^ code, 0x2c1b3c6d);
        hash ^= hash >>> 15;
        check = (Math.imul(check, 0x01000193) + code) | 0;
        code = ++at < end ? text.charCodeAt(at) : 0;
      } while (code >= 128 || IN_WORD[code] === 1);
      let word = words.get(hash);
      while (word !== undefined && word.check !== check) word = word.next;
      const found = (word ?? learn(text.slice(from, at), hash, check)).terms;
      for (let i = 0; i < found.length; i++) this.#add(found[i]!, weight);
    }
  }

  /** Adds a term that no text gives. */
  mark(text: string): void {
    this.#add(termFor(text), 1);
  }

  endChunk(): void {
    const needed = this.#used + this.#inChunk.length * Posting.words;
    if (needed > this.#postings.length) {
      const larger = new Int32Array(needed * 2);
      larger.set(this.#postings);
      this.#postings = larger;
    }
    const postings = this.#postings;
    const length = this.#chunkLength;
    for (let term = this.#inChunk.pop(); term; term = this.#inChunk.pop()) {
      const at = this.#used;
      this.#used += Posting.words;
      postings[at + Posting.chunk] = this.#chunks;
      postings[at + Posting.frequency] = term.frequency;
      postings[at + Posting.length] = length;
      term.size +=
        sizeOfNumber(this.#chunks - postings[term.last]!) + sizeOfNumber(term.frequency) + sizeOfNumber(length);
      if (term.last) postings[term.last + Posting.next] = at;
      else {
        term.first = at;
        this.#inFile.push(term);
      }
      term.last = at;
      term.frequency = 0;
    }
    this.#chunks++;
    this.#length += length;
    this.#chunkLength = 0;
  }

  finish(): FileTerms {
    const postings = this.#postings;
    const out = new ByteWriter();
    const texts: string[] = [];
    for (const term of this.#inFile) {
      texts.push(term.text);
      out.number(term.size);
      for (let at = term.first, previous = 0; at; previous = postings[at]!, at = postings[at + Posting.next]!) {
        out.number(postings[at]! - previous);
        out.number(postings[at + Posting.frequency]!);
        out.number(postings[at + Posting.length]!);
      }
      term.first = term.last = term.size = 0;
    }
    TermCounter.#open = undefined;
    return { terms: texts.join(" "), bytes: out.take(), chunks: this.#chunks, length: this.#length };
  }

  #add(term: Term, weight: number): void {
    if (term.frequency === 0) this.#inChunk.push(term);
    term.frequency += weight;
    this.#chunkLength++;
  }
}

function learn(run: string, hash: number, check: number): Word {
  const found: Term[] = [];
  // A substring can keep the whole file that it came from alive, so terms are cut from a copy.
  for (const word of wordsOf(` ${run}`)) for (const text of termsOfWord(word)) found.push(termFor(text));
  const word = { check, terms: found, next: words.get(hash) };
  words.set(hash, word);
  return word;
}

function termFor(text: string): Term {
  let term = terms.get(text);
  if (!term) {
    term = new Term(text);
    terms.set(text, term);
  }
  return term;
}
