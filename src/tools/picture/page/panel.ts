/** The lists beside the drawing: what a search finds, and what the picked item uses and is used by. */
import { shortestCycle } from "../../../query/picture/cycles.ts";
import { type Picture, WAYS, wayOf } from "../../../query/picture/picture.ts";
import { nameOf } from "./address.ts";
import { make, writeName } from "./elements.ts";

/** A longer list shows this many more on each request. */
const PAGE = 500;
const HEADINGS = {
  imports: [
    "Imports",
    "Imported by",
    "Uses without an import",
    "Used without an import by",
    "Sends requests to",
    "Gets requests from",
  ],
  uses: ["Uses", "Used by", "", "", "Sends requests to", "Gets requests from"],
};

export class Panel {
  readonly #picture: Picture;
  readonly #section: HTMLElement;
  readonly #choose: (at: number) => void;
  #names: string[] | undefined;

  constructor(picture: Picture, section: HTMLElement, choose: (at: number) => void) {
    this.#picture = picture;
    this.#section = section;
    this.#choose = choose;
  }

  /** The shortest names first. */
  search(words: string[]): number[] {
    this.#names ??= this.#picture.items.map((item) => nameOf(item).toLowerCase());
    const names = this.#names;
    const matches = [...names.keys()].filter((at) => words.every((word) => names[at]!.includes(word)));
    matches.sort((a, b) => names[a]!.length - names[b]!.length);
    this.#clear(true);
    this.#list(`Matches: ${matches.length}`, matches);
    return matches;
  }

  describe(at: number | undefined): void {
    const { items, links, relation } = this.#picture;
    this.#clear(at !== undefined);
    if (at === undefined) {
      const cyclic = [...new Set(links.flatMap(({ from, cyclic }) => (cyclic ? from : [])))];
      if (cyclic.length > 0) this.#list(`Files here that are in import cycles: ${cyclic.length}`, cyclic);
      return;
    }
    const { group, beyond } = items[at]!;
    writeName(make("h2", this.#section, { className: "name", dir: "auto" }), nameOf(items[at]!));
    if (group) make("p", this.#section, { textContent: items[at]!.detail! });
    else if (relation === "imports") this.#cycle(items[at]!.label);

    const holds = holder(this.#picture, at);
    const lists = WAYS.map(() => new Set<number>());
    for (const link of links) {
      if (holds(link.from) === holds(link.to)) continue;
      lists[wayOf(link, holds(link.from) ? "from" : "to")]!.add(holds(link.from) ? link.to : link.from);
    }
    const isPartial =
      beyond === null || (group && items.some((item, other) => item.beyond !== undefined && holds(other)));
    for (const [way, listed] of lists.entries()) {
      const [heading, total] = [HEADINGS[relation][way]!, listed.size + (beyond?.[way] ?? 0)];
      const count = isPartial
        ? `${listed.size} in this picture`
        : total > listed.size
          ? `${total}, of which ${listed.size} in this picture`
          : total;
      if (total > 0 || way < 2) this.#list(`${heading}: ${count}`, [...listed]);
    }
  }

  /** In order, from the file back to it. A file that is not in the picture cannot be picked. */
  #cycle(path: string): void {
    const { items, links, cycles = [] } = this.#picture;
    const drawn = links.flatMap(({ from, to, cyclic }) =>
      cyclic ? { from: items[from]!.label, to: items[to]!.label } : [],
    );
    const cycle = shortestCycle([...drawn, ...cycles.map(([from, to]) => ({ from, to }))], path);
    if (cycle.length === 0) return;
    const entries = cycle
      .map((file) => items.findIndex(({ label, group }) => label === file && !group))
      .map((at, step) => (at < 0 ? cycle[step]! : at));
    this.#list(`Import cycle: ${cycle.length - 1} files`, entries, "ol");
  }

  #list(heading: string, entries: (number | string)[], tag: "ul" | "ol" = "ul"): void {
    make("h2", this.#section, { textContent: heading });
    const list = make(tag, this.#section);
    const more = make("button", this.#section, { className: "more" });
    const fill = (): void => {
      for (const entry of entries.slice(list.childElementCount, list.childElementCount + PAGE)) {
        const row = make("li", list, { dir: "auto" });
        if (typeof entry === "string") writeName(row, entry);
        else
          writeName(make("button", row, { onclick: () => this.#choose(entry) }), nameOf(this.#picture.items[entry]!));
      }
      more.textContent = `Show more (${entries.length - list.childElementCount} left)`;
      if (list.childElementCount === entries.length) more.remove();
    };
    more.onclick = fill;
    fill();
  }

  #clear(isAsked: boolean): void {
    this.#section.replaceChildren();
    const aside = this.#section.parentElement!;
    aside.classList.toggle("asked", isAsked);
    aside.scrollTop = 0;
  }
}

/** Tells whether an item is `at`, or inside it. What a group holds follows it without a gap. */
export function holder({ items }: Picture, at: number): (item: number) => boolean {
  let end = at + 1;
  while (end < items.length && items[end]!.parent >= at) end++;
  return (item) => item >= at && item < end;
}
