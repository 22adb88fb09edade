/** Weighs a name that leads nowhere and led to no definition before, by what else in the project might supply it. */
import { remember } from "../../base/collections.ts";
import { type Declaration, Flag } from "../../facts/facts.ts";
import type { Lack } from "../../resolve/faults/lacks.ts";
import { ancestry } from "../../resolve/members.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { FileChange } from "../impact/changes.ts";
import { linesWithWords } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import type { Weighed } from "./faults.ts";

export class Absences {
  readonly #comparison: Comparison;
  readonly #holders: (names: string[]) => string[];

  readonly #answers = new Map<string, unknown>();

  constructor(comparison: Comparison, holders: (names: string[]) => string[]) {
    this.#comparison = comparison;
    this.#holders = holders;
  }

  /** `from` is the type or the file that lacks it. */
  missing(lack: Lack, from: string): Weighed | undefined {
    // A mapper's statement, unlike a call, needs no method.
    if (/\.xml$/i.test(this.#comparison.now.current.path)) return undefined;
    const mayBeBuilt =
      lack.sought === "export" && this.#comparison.now.current.linking.closed?.generated?.test(`.${lack.name}`);
    // A test that the facts do not show may have narrowed the receiver.
    return mayBeBuilt ||
      this.#isAssigned(lack) ||
      this.#mayBeExported(lack, from) ||
      this.isInSubclass(lack) ||
      this.#mayBeAdded(lack, from)
      ? undefined
      : { kind: "missing", subject: lack.name, from, isProven: true };
  }

  namesakes(name: string): Declaration[] {
    const inFile = (path: string): Declaration[] => this.#comparison.now.at(path)?.named(name) ?? [];
    return this.#once(`homes ${name}`, () => this.#holders([name]).filter((path) => inFile(path).length > 0)).flatMap(
      inFile,
    );
  }

  /** Whether a class below the receiver's has the member. */
  isInSubclass({ name, types = [] }: Lack): boolean {
    const { now } = this.#comparison;
    const r = new Resolver(now);
    return this.namesakes(name).some(({ container }) => {
      r.startSite();
      const above = container?.form === "class" ? ancestry(r, container).types.slice(1) : [];
      return above.some(({ declaration }) => types.includes(declaration));
    });
  }

  /** Whether an extension, a macro, a test with `in` or a second declaration of the type may supply what `from` lacks. */
  #mayBeAdded({ name, types = [] }: Lack, from: string): boolean {
    const comparison = this.#comparison;
    const { now } = comparison;
    const { closed: { macros, platform, typed } = {}, openObjects, labels } = now.current.linking;
    const isStructural = openObjects && typed?.test(now.current.path);
    if (!macros && !platform && !labels && !isStructural) return false;
    if (macros) {
      const hasMacro = (path: string): boolean => macros.test(comparison.linesOf(path).text);
      const isNearMacro = (word: string): boolean =>
        this.#once(`macro ${word} ${macros}`, () =>
          this.#holders([word]).some(
            (path) => linesWithWords(comparison.linesOf(path).text, [word]).length > 0 && hasMacro(path),
          ),
        );
      if ((types.length > 0 ? isNearMacro(from) : hasMacro(from)) || isNearMacro(name)) return true;
    }
    if (types.length === 0) return false;
    if (isStructural && comparison.linesOf(now.current.path).text.replaceAll("'", '"').includes(`"${name}" in `))
      return true;
    const r = new Resolver(now);
    return this.namesakes(name).some(({ container }) => {
      if (!container) return false;
      if (container.name === from || (isStructural && types[0]!.is(Flag.interface))) return true;
      r.startSite();
      const extended = container.form === "extension" ? r.typed(container.type) : undefined;
      if (!extended) return container.is(Flag.interface) && !!macros;
      return extended.kind !== "instance" || extended.declaration.file < 0 || extended.declaration.is(Flag.interface);
    });
  }

  /** The line was there before, and another that had the name, its declaration, is gone. */
  unbound({ name }: Lack, line: number): Weighed | undefined {
    const { path, linking } = this.#comparison.now.current;
    const { closed = {}, builtIns, libraryNames } = linking;
    const change = this.#comparison.changes.get(path);
    const [was, is] = [change?.before, change?.after];
    if (!was || !is || was.outline.problem || this.#isAdded(change!, line)) return undefined;
    if ([closed.globals, closed.everywhere, builtIns, libraryNames].some((names) => names?.test(name)))
      return undefined;
    const [old, now] = [was, is].map(({ lines }) =>
      linesWithWords(lines.text, [name]).map((found) => lines.slice(found.line).trim()),
    ) as [string[], string[]];
    if (old.every((text) => now.includes(text)) || now.some((text) => !old.includes(text))) return undefined;
    const isProven =
      closed.boundNames === true || (!!closed.types && !linking.extensions && !!closed.typed?.test(path));
    return { kind: "removed", subject: name, isProven };
  }

  /** Where no compiler checks it, any code may give a module a further member. */
  #isAssigned({ name, sought }: Lack): boolean {
    const comparison = this.#comparison;
    const { openObjects, closed } = comparison.now.current.linking;
    if (sought !== "export" || !openObjects || closed?.typed) return false;
    return this.#once(`assigned ${name}`, () =>
      this.#holders([name]).some((path) => comparison.linesOf(path).text.includes(`.${name} = `)),
    );
  }

  /** By the module itself, or by one that it passes on. */
  #mayBeExported({ name, types = [] }: Lack, from: string): boolean {
    const comparison = this.#comparison;
    const { closed: { isDynamicModule } = {}, defaultExport } = comparison.now.current.linking;
    if (!isDynamicModule || types.length > 0 || !comparison.after.files.has(from)) return false;
    const textOf = (path: string): string => comparison.linesOf(path).text;
    const mayPassOn = name !== defaultExport && textOf(from).includes("export *");
    const others = mayPassOn ? this.#holders([name]).filter((path) => textOf(path).includes(name)) : [];
    return [from, ...others].some((path) => isDynamicModule(path, textOf(path)));
  }

  #once<T>(question: string, compute: () => T): T {
    return remember(this.#answers, question, compute) as T;
  }

  #isAdded(change: FileChange, line: number): boolean {
    return this.#once(`added ${change.path}`, () => new Set(this.#comparison.addedLines(change))).has(line);
  }
}
