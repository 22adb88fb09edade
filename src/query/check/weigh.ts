/**
 * Decides whether a suspect is proven broken, may be, or is nothing.
 *
 * The resolver says that a use leads nowhere. That proves a break only if the definition cannot have come back in a
 * form that the facts do not hold, so the text of the change is asked too.
 *
 * @module
 */

import { remember } from "../../base/collections.ts";
import { type Declaration, Flag } from "../../facts/facts.ts";

import { languageNamed } from "../../languages/detect.ts";
import { purposesOf } from "../../languages/purposes.ts";
import { UNIVERSAL } from "../../resolve/faults/contracts.ts";

import type { Lost, Place, Suspect } from "../../resolve/faults/suspects.ts";
import type { FileChange } from "../impact/changes.ts";
import { linesWithWords } from "../search/words.ts";
import { Absences } from "./absences.ts";
import { Additions } from "./additions.ts";
import type { Comparison, Fate } from "./comparison.ts";
import type { Weighed } from "./faults.ts";

const OVERRIDE = /\b(super|[oO]verride|parent::|base\.)/;

/** What was copied into the project, or generated, may now be installed or built. */
export function mayComeBack(path: string): boolean {
  return purposesOf(path).some((purpose) => purpose === "generated" || purpose === "vendored");
}

export class Weigher {
  readonly #comparison: Comparison;
  readonly #absences: Absences;
  readonly #additions = new Map<FileChange, Additions>();
  readonly #hasNewSettings: boolean;
  #altered: Set<string> | undefined;

  /** `holders` gives the files that may have some words. */
  constructor(comparison: Comparison, holders: (names: string[]) => string[]) {
    this.#comparison = comparison;
    this.#absences = new Absences(comparison, holders);
    this.#hasNewSettings = [...comparison.changes.values()].some(
      ({ path, language }) => languageNamed(language)?.data || /config\.|\.(d\.ts|sbt|kts|\w+proj|props)$/.test(path),
    );
  }

  /** The later version must be begun on the suspect's file. */
  weigh(suspect: Suspect): Weighed | undefined {
    if (suspect.type === "lost") return this.#lost(suspect);
    if (suspect.type === "unbound") return this.#absences.unbound(suspect.lack, suspect.line);
    if (suspect.type === "absent") return this.#absences.missing(suspect.lack, suspect.from);
    if (suspect.type === "key") {
      const { holder, name, isNewCode, isCertain: isProven } = suspect;
      // A test with `in` gives a value any key.
      const { text } = this.#comparison.linesOf(this.#comparison.now.current.path);
      if (text.replaceAll("'", '"').includes(`"${name}" in `)) return undefined;
      return isNewCode
        ? { kind: "missing", subject: name, from: holder, isProven }
        : { kind: "removed", subject: `${holder}.${name}`, isProven };
    }
    const { subject, state, successor } = this.#comparison.fateOf(suspect.target);
    const { path, linking } = this.#comparison.now.current;
    const isTyped = linking.closed?.typed?.test(path) === true;
    switch (suspect.type) {
      case "private":
        return { kind: "hidden", how: "private", subject, isProven: suspect.isCertain };
      case "attribute":
        return { kind: "arguments", misfit: suspect.misfit, subject, isProven: suspect.isCertain };
      case "undefined":
        return { kind: "hidden", how: "undefined", subject, isProven: true };
      case "misplaced":
        return { kind: "hidden", how: "unreachable", subject, isProven: true };
      case "undeclared":
        // Its file may only have been renamed, or given a condition, for another system.
        return { kind: "removed", subject, successor, isProven: !!linking.includes || !!successor };
      case "not-overriding": {
        if (UNIVERSAL.test(suspect.target.name)) return undefined;
        const isResigned = this.#isResigned(suspect.target, subject);
        if (state !== "removed" && !isResigned) return undefined;
        const home = this.#comparison.changes.get(suspect.target.path)!;
        // What took its place may be a property, or be generated.
        const isPlain = isResigned || !!successor || this.#comparison.addedLines(home).length === 0;
        const isProven = isTyped && isPlain && suspect.isCertain && this.#saysOverride(suspect.line);
        return isProven || state === "removed" ? { kind: "override", subject, isProven } : undefined;
      }
      case "misfit": {
        const { misfit, isCertain, isSeenWhole, isNewCode, target } = suspect;
        // A function's default arguments may stand in its prototype alone.
        const hasDefaults = (one: Declaration): boolean =>
          one.is(Flag.prototype) && !one.container && one.parameters.some((item) => item.is(Flag.optional));
        if (
          linking.includes &&
          misfit.cause === "missing" &&
          this.#absences.namesakes(target.name.replace(/.*::/, "")).some(hasDefaults)
        )
          return undefined;
        const mayMatter = !isNewCode && this.#isResigned(target, subject);
        // A compiler may fill parameters in ways that the facts do not show, but this call needed none of them.
        const isProven =
          isCertain || (mayMatter && isSeenWhole && isTyped && !!linking.closed?.typed?.test(target.path));
        return isProven || mayMatter ? { kind: "arguments", misfit, subject, isProven } : undefined;
      }
      case "unimplemented":
        if (linking.closed?.macros && this.#isFilledByMacro(suspect.line, suspect.target)) return undefined;
        return suspect.isCertain ||
          this.#isNew(suspect.target) ||
          (linking.structural && this.#isAltered(suspect.target.name))
          ? { kind: "unimplemented", subject, isProven: suspect.isCertain }
          : undefined;
    }
  }

  #isResigned({ path }: Place, subject: string): boolean {
    const symbols = this.#comparison.changes.get(path)?.symbols ?? [];
    return symbols.some(
      ({ state, symbol }) => state === "signature changed" && `${symbol.qualified}.`.startsWith(`${subject}.`),
    );
  }

  /** In Rust, all that stands in a trait's implementation does. */
  #saysOverride(line: number): boolean {
    const { path, linking } = this.#comparison.now.current;
    const lines = this.#comparison.linesOf(path);
    const isMarked = line > 1 && /^\s*@[oO]verride\s*$/.test(lines.slice(line - 1));
    return linking.family === "rust" || isMarked || /\b[oO]verride\b/.test(lines.slice(line));
  }

  /** Whether a macro stands among the items of the implementation at `line`, or of the trait that has `member`. */
  #isFilledByMacro(line: number, member: Place): boolean {
    const comparison = this.#comparison;
    const own = comparison.linesOf(comparison.now.current.path);
    const { text } = comparison.linesOf(member.path);
    const contract = text.lastIndexOf("\n", text.indexOf(`trait ${member.container}`)) + 1;
    return [
      own.slice(line, own.count),
      ...(text.includes(`trait ${member.container}`) ? [text.slice(contract)] : []),
    ].some((block) => {
      const [indent] = /^[ \t]*/.exec(block)!;
      const end = /^.*\}\s*\n/.test(block) ? 0 : block.search(new RegExp(`^${indent}\\}`, "m"));
      return new RegExp(`^${indent}( {1,4}|\\t)[\\w:]+!`, "m").test(end < 0 ? block : block.slice(0, end));
    });
  }

  #isNew({ path, key }: Place): boolean {
    return this.#comparison.changes.get(path)?.symbols.some(({ symbol }) => symbol.key === key) ?? false;
  }

  /** Whether any definition of this name is gone, or has another signature. */
  #isAltered(name: string): boolean {
    this.#altered ??= new Set(
      [...this.#comparison.changes.values()].flatMap(({ symbols }) =>
        symbols.flatMap(({ state, symbol }) =>
          state === "removed" || state === "signature changed" ? symbol.name : [],
        ),
      ),
    );
    return this.#altered.has(name);
  }

  #lost(lost: Lost): Weighed | undefined {
    const { lack, was } = lost;
    const { closed = {}, builtIns, libraryNames } = this.#comparison.now.current.linking;
    const { name, sought } = lack;
    const supplied = was?.container === undefined ? [closed.globals, builtIns, libraryNames] : [closed.everywhere];
    if ((sought === "name" || sought === "member") && supplied.some((names) => names?.test(name))) return undefined;
    if (!was) return { kind: "hidden", how: "unimported", subject: name, isProven: !!closed.boundNames && !lack.doubt };

    const isImported = sought === "module" || (lack.doubt === "receiver" && was.container === undefined);
    const isFileGone = isImported && this.#comparison.changes.get(was.path)?.state === "removed";
    const fate = this.#comparison.fateOf(isFileGone ? { ...was, key: 0, name: "" } : was);
    const { subject, successor, state } = fate;
    // A framework adds it, with no text that could have gone. Only its receiver's type is no longer known.
    if (lack.doubt === "receiver" && !isFileGone && state === "removed" && !this.#wasWritten(was, fate))
      return undefined;
    const remains =
      state === "kept"
        ? this.#comparison.now
            .at(was.path)
            ?.named(was.name)
            .find(({ key }) => key === was.key)
        : undefined;
    if (remains?.visibility === "private" && lack.doubt !== "receiver")
      return { kind: "hidden", how: "private", subject, isProven: true };
    const isProven = this.#proof(lost, fate);
    if (isProven === undefined) return undefined;
    if (state === "removed" || state === "with-parent") {
      return { kind: "removed", successor, subject, isProven: isProven && !this.#mayBeRevived(lost, fate) };
    }
    return {
      kind: "hidden",
      how: state === "untouched" && sought === "name" ? "unimported" : "unreachable",
      subject,
      isProven,
    };
  }

  #wasWritten({ path, name }: Place, { symbol }: Fate): boolean {
    return !!symbol || linesWithWords(this.#comparison.earlier(path)?.lines.text ?? "", [name]).length > 0;
  }

  /** Undefined if the loss is none, or follows from another that is reported where it stands. */
  #proof({ lack, was, isRedirected, wasForLibrary }: Lost, fate: Fate): boolean | undefined {
    const { path, linking } = this.#comparison.now.current;
    const { typed, boundNames = false } = linking.closed ?? {};
    const isTyped = typed?.test(path) === true;
    const isGone = fate.state === "removed";
    if (lack.sought === "module") return isRedirected ? undefined : isGone || this.#comparison.isRepackaged(was!.path);
    if (lack.sought === "registered") return isGone;
    if (lack.sought === "export") return !lack.doubt;
    if (was!.container === undefined) {
      // It was reached by a bare name, or through a module's or a package's.
      if (lack.doubt === "receiver") return isGone && !isRedirected ? true : undefined;
      // A build's settings may have begun to import it everywhere.
      const isCompiled = isTyped && !linking.includes && !this.#hasNewSettings;
      if (fate.state === "untouched") return (boundNames || isCompiled) && !lack.doubt;
      return lack.doubt !== "open";
    }
    if (lack.doubt === "receiver") return isGone ? false : undefined;
    if (wasForLibrary || lack.doubt === "open") return false;
    if (lack.doubt === "base") {
      if (!isGone) return undefined;
      // A compiler's language marks what replaces a library's member.
      const { lines } = this.#comparison.changes.get(was!.path)!.before!;
      return isTyped && !!fate.successor && !OVERRIDE.test(lines.slice(fate.symbol!.start, fate.symbol!.end));
    }
    if (!isTyped && this.#absences.isInSubclass(lack)) return false;
    return isGone || (isTyped && !lack.isInferred);
  }

  /** Whether a macro, a generator or a text that could not be parsed may now define it. */
  #mayBeRevived({ was, lack }: Lost, { symbol, successor }: Fate): boolean {
    const { path, name } = was!;
    const home = this.#comparison.changes.get(path)!;
    if (mayComeBack(path)) return true;
    const { after } = home;
    if (!after || name === "" || symbol?.kind === "component") return false;
    if (after.outline.problem && linesWithWords(after.lines.text, [name]).length > 0) return true;
    const additions = remember(this.#additions, home, () => new Additions(after, this.#comparison.addedLines(home)));
    return (lack.sought === "member" && !successor && additions.hasAnnotation) || additions.mayDefine(name);
  }
}
