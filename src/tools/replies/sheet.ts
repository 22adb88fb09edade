/** A context reply as it is written. It pays for every line, and holds no line of source and no symbol twice. */

import { cut } from "../../base/format.ts";
import type { Lines } from "../../base/lines.ts";
import { isCallable, type SymbolFact } from "../../facts/facts.ts";
import type { LikelyLine, Section } from "../../query/context/likely-lines.ts";
import type { Place } from "../../query/context/neighbours.ts";
import type { Heading, Sheet } from "../../query/context/pack.ts";
import type { Page } from "../../query/context/pages.ts";
import { clip } from "../../query/search/preview.ts";
import type { Step } from "../../query/trace/trace.ts";
import type { Room } from "../room.ts";
import { chainText, NOT_FOLLOWED } from "./chain.ts";
import { numbered } from "./excerpt.ts";

const MAX_SIGNATURE = 160;
const GAP = "…";
/** A number, its tab, a line end and some indentation. */
const LINE_OVERHEAD = 7;
const SLIGHT_CHARS = 11;
const MAX_CLOSING_LINES = 3;

const HEADINGS: Record<Heading["type"], string> = {
  lost: "Not shown",
  others: "Other matches, not shown",
  guesses: "Guesses",
  tests: "Tests that reach",
  callers: "Callers of",
  callees: "Callees of",
  members: "Members of",
};

interface Body {
  name: string;
  file: string;
  start: number;
  end: number;
  source: string;
  /** The symbol's own last line, if it lies past `end`. */
  cutFrom?: number;
  /** For some lines of a symbol: its first and last. */
  span?: [number, number];
}

interface Listing {
  heading: string;
  total: number;
  entries: { name: string; file: string; start: number; end: number; signature: string }[];
}

/** The lines that are shown under one heading, each with the term to keep in sight if it must be clipped. */
type Excerpt = { section: Section; lines: Map<number, string> };

export class TextSheet implements Sheet {
  readonly budget: number;
  size = 0;
  /** Of the files whose source it shows, by path. */
  readonly problems = new Map<string, string>();
  readonly #room: Room;
  readonly #bodies: Body[] = [];
  readonly #related: Listing[] = [];
  readonly #sources: string[] = [];
  readonly #lists: string[] = [];
  readonly #excerpts = new Map<string, Excerpt>();
  readonly #listed = new Set<string>();
  #path: Step[] | undefined;

  constructor(room: Room, budget: number) {
    this.#room = room;
    this.budget = budget;
  }

  get text(): string {
    const excerpts = [...this.#excerpts].map(([heading, excerpt]) => `${heading}\n${excerptText(excerpt)}`);
    return [...this.#sources, ...excerpts, ...this.#lists].join("\n\n");
  }

  /** Each run of an excerpt's lines is a body, so that `source` is always exactly the lines from `start` to `end`. */
  get data(): { bodies: Body[]; related: Listing[]; path?: Step[] | undefined } {
    const runs = [...this.#excerpts.values()].flatMap((excerpt) => {
      const { page, name, start: first, end: last } = excerpt.section;
      return runsOf(excerpt).map(([start, end]): Body => {
        return { name, file: page.path, start, end, source: page.lines.slice(start, end), span: [first, last] };
      });
    });
    return { bodies: [...this.#bodies, ...runs], related: this.#related, path: this.#path };
  }

  overlaps({ file, start, end }: Pick<Place, "file" | "start" | "end">): boolean {
    return this.#bodies.some((body) => body.file === file && body.start <= end && start <= body.end);
  }

  /** Adds a symbol's source if all of it fits. */
  whole(page: Page, { qualified: name, start, end }: SymbolFact, limits: { most: number; keep: number }): boolean {
    // No line is cheaper than a token, which spares numbering a long body that cannot fit.
    if (end - start >= this.budget * limits.most) return false;
    const block = `${headingOf({ page, name, start, end })}\n${numberedLines(page.lines, start, end)}`;
    if (!this.#room.take(`${block}\n`, limits)) return false;
    this.#addBody(page, block, { name, file: page.path, start, end, source: page.lines.slice(start, end) });
    return true;
  }

  /** Adds a function's first lines, or a type's head and its members' signatures, and says what is missing. */
  part(page: Page, symbol: SymbolFact, keep: number): boolean {
    const { path, lines, symbols } = page;
    const { qualified: name, start, end } = symbol;
    const heading = headingOf({ page, name, start, end });
    const notice = (last: number) => `[cut: lines ${last + 1}-${end} are not shown]`;
    const index = symbols.indexOf(symbol);
    const members = isCallable(symbol.kind) ? [] : symbols.filter((member) => member.parent === index);
    const limit = Math.min(end, Math.max(start + 1, members[0]?.start ?? end)) - 1;
    const row = (line: number) => numberedLines(lines, line, line);
    if (limit < start || !this.#room.take(`${heading}\n${row(start)}\n${notice(end)}\n`)) return false;

    let last = start;
    while (last < limit && this.#room.take(row(last + 1), { keep })) last++;
    const body = { name, file: path, start, end: last, source: lines.slice(start, last), cutFrom: end };
    this.#addBody(page, `${heading}\n${numberedLines(lines, start, last)}\n${notice(last)}`, body);
    const methods = members.filter(({ kind }) => isCallable(kind));
    const fields = members.filter(({ kind }) => !isCallable(kind));
    const places = [...methods, ...fields].map((member) => ({ ...member, file: path }));
    this.list({ type: "members", of: name }, places, places.length, keep);
    return true;
  }

  price({ section, line }: LikelyLine): { line: number; heading: number } {
    const heading = headingOf(section);
    const length = Math.min(MAX_SIGNATURE, section.page.lines.slice(line).trim().length);
    return { line: length + LINE_OVERHEAD, heading: this.#excerpts.has(heading) ? 0 : heading.length + 2 };
  }

  line({ section, line, term }: LikelyLine): boolean {
    const heading = headingOf(section);
    const known = this.#excerpts.get(heading);
    if (known?.lines.has(line)) return true;
    const excerpt = { section, lines: new Map(known?.lines).set(line, term) };
    const [before, after] = [
      known ? `${heading}\n${excerptText(known)}\n` : undefined,
      `${heading}\n${excerptText(excerpt)}\n`,
    ];
    if (!this.#room.exchange(before, after)) return false;
    this.#excerpts.set(heading, excerpt);
    this.size += after.length - (before?.length ?? -1);
    this.#noteProblem(section.page);
    return true;
  }

  chain(steps: Step[]): void {
    const bare = steps.map((step) => ({ ...step, code: "" }));
    const texts = steps.length > 0 ? [steps, bare].map(chainText) : [`No chain of calls was found. ${NOT_FOLLOWED}`];
    const text = texts.find((each) => this.#room.take(`${each}\n`));
    if (text === undefined) return;
    this.#sources.push(text);
    this.size += text.length + 2;
    this.#path = steps;
  }

  /** Adds the signatures that are new and that fit, under a heading that counts the rest. */
  list(subject: Heading, places: Place[], limit: number, keep = 0): void {
    const heading = "of" in subject ? `${HEADINGS[subject.type]} ${subject.of}` : HEADINGS[subject.type];
    const owner = subject.type === "members" ? subject.of : undefined;
    const fresh = places.filter(
      (place) => !this.overlaps({ ...place, end: place.start }) && !this.#listed.has(identity(place)),
    );
    const title = (shown: number) => `${heading}${shown === fresh.length ? "" : ` (${shown} of ${fresh.length})`}:`;
    const rows: string[] = [];
    const entries: Listing["entries"] = [];
    for (const place of fresh.slice(0, limit)) {
      const { qualified: name, file, start, end, signature } = place;
      const row =
        `${file === entries.at(-1)?.file ? " " : `${file}:`}${start} ${describe(place, owner === ownerOf(name))}`.trimEnd();
      if (!this.#room.take(rows.length === 0 ? `${title(fresh.length + 1)}\n${row}\n` : row, { keep })) break;
      rows.push(row);
      entries.push({ name, file, start, end, signature });
      this.#listed.add(identity(place));
    }
    if (rows.length === 0) return;
    this.#lists.push([title(rows.length), ...rows].join("\n"));
    this.size += this.#lists.at(-1)!.length + 2;
    this.#related.push({ heading, total: fresh.length, entries });
  }

  #addBody(page: Page, block: string, body: Body): void {
    this.#sources.push(block);
    this.#bodies.push(body);
    this.size += block.length + 2;
    this.#noteProblem(page);
  }

  #noteProblem({ path, problem }: Page): void {
    if (problem) this.problems.set(path, problem);
  }
}

function headingOf({ page, name, start, end }: Section): string {
  return `${page.path}:${start}-${end} ${name}`.trimEnd();
}

function numberedLines(lines: Lines, first: number, last: number): string {
  return Array.from({ length: last - first + 1 }, (_, at) => numbered(first + at, lines.slice(first + at))).join("\n");
}

/**
 * Lines that follow one another. A line such as `} else {` between two is shown, since the code would mislead without
 * it. So are the last brackets of a symbol that lacks nothing else.
 */
function runsOf({ section, lines }: Excerpt): [first: number, last: number][] {
  const isSlight = (line: number) => section.page.lines.slice(line).trim().length <= SLIGHT_CHARS;
  const runs: [number, number][] = [];
  for (const line of [...lines.keys()].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run && (run[1] === line - 1 || (run[1] === line - 2 && isSlight(line - 1)))) run[1] = line;
    else runs.push([line, line]);
  }
  const [only] = runs;
  if (runs.length === 1 && only![0] === section.start && section.end - only![1] <= MAX_CLOSING_LINES) {
    while (only![1] < section.end && isSlight(only![1] + 1)) only![1]++;
  }
  return runs;
}

/** Each run loses the indentation that its lines share. */
function excerptText(excerpt: Excerpt): string {
  const { lines } = excerpt.section.page;
  const texts = runsOf(excerpt).map(([first, last]) => {
    const numbers = Array.from({ length: last - first + 1 }, (_, at) => first + at);
    const shared = Math.min(...numbers.map((line) => lines.indent(line)).filter((indent) => indent >= 0));
    return numbers
      .map((line) => numbered(line, clipped(lines.slice(line).slice(shared), excerpt.lines.get(line) ?? "")))
      .join("\n");
  });
  return texts.join(`\n${GAP}\n`);
}

/** A long line is cut around the term. */
function clipped(text: string, term: string): string {
  return text.slice(0, Math.max(0, text.search(/\S/))) + clip(text, text.toLowerCase().indexOf(term));
}

function identity({ file, start, qualified }: Place): string {
  return `${file}:${start} ${qualified}`;
}

function ownerOf(qualified: string): string {
  return qualified.slice(0, Math.max(0, qualified.lastIndexOf(".")));
}

/** A signature does not name the type that it is in. */
function describe({ qualified, signature }: Place, isMember: boolean): string {
  const owner = isMember ? "" : ownerOf(qualified);
  const shown = signature.length > MAX_SIGNATURE ? `${cut(signature, MAX_SIGNATURE)}…` : signature || qualified;
  return owner && !shown.includes(owner) ? `${owner}: ${shown}` : shown;
}
