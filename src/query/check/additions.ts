/** The lines that a change added to a file, as far as they may define a name in a form that the facts do not hold. */
import { remember } from "../../base/collections.ts";
import { spelledName } from "../../facts/expr.ts";
import { unpackCode } from "../../facts/unpack.ts";
import { namedBy } from "../../resolve/faults/lacks.ts";
import type { Version } from "../impact/versions.ts";
import { linesWithWords } from "../search/words.ts";

const ANNOTATION = /^\s*(@\w|#\[|\[[A-Z])/;

export class Additions {
  readonly hasAnnotation: boolean;
  readonly #outline: Version["outline"];
  readonly #numbers: number[];
  readonly #text: string;
  readonly #answers = new Map<string, boolean>();
  /** The uses and definitions of the whole file, as `line name`. */
  #known: Set<string> | undefined;

  constructor({ lines, outline }: Version, numbers: number[]) {
    const texts = numbers.map((line) => lines.slice(line));
    this.hasAnnotation = texts.some((text) => ANNOTATION.test(text));
    this.#outline = outline;
    this.#numbers = numbers;
    this.#text = texts.join("\n");
  }

  /** Whether one of them has the name, and is neither a use nor a definition that the facts know. */
  mayDefine(name: string): boolean {
    const { packed, symbols } = this.#outline;
    if (!packed) return false;
    return remember(this.#answers, name, () =>
      linesWithWords(this.#text, [name]).some(({ line }) => {
        this.#known ??= new Set([
          ...unpackCode(packed.bytes, 0, true).sites.map((site) => `${site.line} ${spelledName(namedBy(site))}`),
          ...symbols.map((symbol) => `${symbol.start} ${symbol.name}`),
        ]);
        return !this.#known.has(`${this.#numbers[line - 1]} ${name}`);
      }),
    );
  }
}
