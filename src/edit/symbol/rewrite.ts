/** Edits one symbol in a text, and proves by a parse that the rest is as it was. It touches no disk. */
import { echo, few } from "../../base/format.ts";
import type { Syntax } from "../../extract/language.ts";
import type { Range, SymbolFact } from "../../facts/facts.ts";
import { Refusal } from "../plan.ts";
import { Document, type Parse } from "./document.ts";
import { type Draft, deletions, insertions, replacements } from "./drafts.ts";
import { type Target, targetOf } from "./target.ts";

export type Action = "replace" | "before" | "after" | "delete";

export interface Rewriting {
  action: Action;
  /** As `cleanSource` gives it. */
  source: string;
  force?: boolean | undefined;
  offside?: Syntax["offside"];
  /** How the caller says `force`. */
  forceAdvice: string;
}

export interface Rewritten {
  text: string;
  /** The lines that were written, in the new text; or those that were deleted, in the old. */
  start: number;
  end: number;
  /** What was kept or dropped without being asked for. */
  remarks: string[];
}

interface Tried {
  draft: Draft;
  after: Document;
  /** Where the draft's own text is. */
  put: Range;
  /** The symbols that start there. */
  added: SymbolFact[];
  objection: string | undefined;
}

const DECORATOR = /^[ \t]*(@[\w.:]+|#?\[[\w.:]+|-(spec|doc)\b)/gm;

export async function rewrite(
  document: Document,
  symbol: SymbolFact,
  asked: Rewriting,
  parse: Parse,
): Promise<Rewritten> {
  const { action, source, force, offside, forceAdvice } = asked;
  const target = targetOf(document, symbol);
  const drafts =
    action === "delete"
      ? deletions(target)
      : action === "replace"
        ? replacements(target, source, parse)
        : insertions(target, source, action === "after" ? 1 : -1, parse);
  let chosen: Tried | undefined;
  const remarks: string[] = [];
  for await (const draft of drafts) {
    let tried = await attempt(target, action, draft, parse);
    if (action === "delete" && offside && gains(document, tried.after, "emptyBlocks")) {
      tried = await attempt(target, action, filled(target, offside.filler), parse);
      remarks.push(`Its block would be empty, so it now holds ${offside.filler}.`);
    }
    chosen ??= tried;
    if (tried.objection) continue;
    chosen = tried;
    break;
  }

  const refuse = (reason: string): Refusal => new Refusal(`Cannot edit ${echo(symbol.qualified)}: ${reason}`);
  const sharing = `it shares its line with ${
    few(
      target.sharers.map(({ qualified }) => qualified),
      3,
    ) || "other code"
  }`;
  const whole = "replace it with its whole lines, as they should be";
  if (!chosen) throw refuse(`${sharing}; ${whole}`);
  if (chosen.objection && !force) {
    const remedy = action === "delete" ? "edit the file by hand" : "correct the source";
    throw refuse(
      `${chosen.objection}${target.isShared ? `, and ${sharing}; ${whole}` : `; ${remedy}`}, or ${forceAdvice} if it is right`,
    );
  }
  const { after, put } = chosen;
  if (action === "delete")
    return {
      text: after.text,
      start: chosen.draft.doc ? target.top : symbol.start,
      end: document.pastLiterals(symbol.end),
      remarks: [...docRemark(chosen), ...remarks],
    };
  const first = put.end - after.quote(put.start, put.end).trimStart().length;
  const start = after.lineAt(first) + (chosen.draft.doc === "kept" ? symbol.start - target.top : 0);
  remarks.push(
    ...docRemark(chosen),
    ...(action === "replace" ? losses(target, chosen) : []),
    ...doubles(target, chosen),
  );
  return { text: after.text, start, end: after.lastLine(put.start, put.end), remarks };
}

async function attempt(target: Target, action: Action, draft: Draft, parse: Parse): Promise<Tried> {
  const { document } = target;
  const { main, separator } = draft;
  const ahead = separator ? document.quote(0, separator.start) + separator.text : "";
  const head = ahead + document.quote(separator?.end ?? 0, main.start);
  const text = head + main.text + document.text.slice(main.end);
  const after = new Document(text, await parse(text));
  const put = { start: head.length, end: head.length + main.text.length };
  const isPut = ({ start: at }: Range): boolean => put.start <= at && at < put.end;
  const added = after.symbols.filter((symbol) => symbol.kind !== "component" && isPut(after.spanOf(symbol)));
  const tried = { draft, after, put, added };
  const objection =
    text === document.text ? undefined : (syntaxError(document, after, put) ?? damage(target, action, tried));
  return { ...tried, objection };
}

function gains(before: Document, after: Document, faults: "errors" | "emptyBlocks"): boolean {
  return after.layout[faults].length > before.layout[faults].length;
}

function syntaxError(before: Document, after: Document, put: Range): string | undefined {
  const near = (offsets: number[]): number =>
    after.lineAt(Math.min(...offsets.filter((at) => at >= put.start), put.end));
  const said = /^syntax error at line (\d+)/.exec(after.problem ?? "")?.[1];
  const line =
    said && !before.problem
      ? Number(said)
      : gains(before, after, "errors")
        ? near(after.layout.errors)
        : gains(before, after, "emptyBlocks")
          ? near(after.layout.emptyBlocks)
          : undefined;
  return line === undefined ? undefined : `that would leave a syntax error at line ${line}`;
}

/** What the edit does to the symbols that it was not meant to touch. */
function damage(target: Target, action: Action, { after, added }: Omit<Tried, "objection">): string | undefined {
  const { document, own, sharers, isShared, symbol } = target;
  const isInsertion = action === "before" || action === "after";
  // The items of a list are numbered anew, and a mended file may give its symbols other parents.
  const identity = ({ name, qualified, kind }: SymbolFact): string =>
    (kind === "key" || document.problem ? name : qualified).replace(/\[\d+\]/g, "");
  const counts = (symbols: SymbolFact[]): Map<string, SymbolFact[]> =>
    Map.groupBy(
      symbols.filter(({ kind }) => kind !== "component"),
      identity,
    );
  const [had, has] = [counts(document.symbols), counts(after.symbols)];
  // An item of a list is named for one of its keys.
  const isNamedByIt = (other: SymbolFact): boolean => other === target.parent && other.kind === "key" && !isInsertion;
  const others = counts(document.symbols.filter((other) => (isInsertion || !own.has(other)) && !isNamedByIt(other)));
  const lost = [...others].filter(([name, { length }]) => (has.get(name)?.length ?? 0) < length);
  if (lost.length > 0 && !(document.problem && !after.problem))
    return `that would also remove ${few(
      lost.map(([, [first]]) => first!.qualified),
      3,
    )}`;
  if (!isShared || action === "delete") return undefined;
  if (added.length === 0 && isInsertion) return "the source would define nothing there";
  const doubled = [...sharers, symbol].find(
    (other) =>
      !/\[\d+\]$/.test(other.name) && (has.get(identity(other))?.length ?? 0) > (had.get(identity(other))?.length ?? 0),
  );
  return doubled && !isInsertion ? `that would define ${echo(doubled.qualified)} twice` : undefined;
}

function filled({ document, symbol, top, span, isShared, indent }: Target, filler: string): Draft {
  if (isShared) return { main: { ...span, text: filler } };
  const main = { start: document.startOf(top), end: document.endOf(symbol.end), text: indent + filler };
  return { main, doc: top < symbol.start ? "deleted" : undefined };
}

function docRemark({ draft: { doc } }: Tried): string[] {
  return doc ? [`The comment above it was ${doc}.`] : [];
}

/** What `read` shows as a part of the symbol, and the new source lacks. */
function losses({ document, symbol, span }: Target, { after, put, added }: Tried): string[] {
  const successor = added.find(({ name }) => name === symbol.name);
  const source = after.code.quote(put.start, put.end);
  const head = document.code.quote(span.start, symbol.offsets?.name?.start ?? span.start);
  const marks = [...new Set(head.match(DECORATOR)?.map((mark) => mark.trim()))].filter(
    (mark) => mark !== `@${symbol.name}` && !source.includes(mark),
  );
  const dropped = marks.map((mark) => (mark.includes("[") ? `${mark}]` : mark));
  const isInside = (doc: string, code: string): boolean =>
    doc !== "" &&
    code
      .split(doc.split("\n")[0]!.slice(0, 40))
      .slice(0, -1)
      .some((ahead) => /["']$/.test(ahead.trimEnd()));
  const hadDocstring = isInside(symbol.doc, document.code.quote(span.start, span.end)) && !marks.includes("@doc");
  if (hadDocstring && successor && !isInside(successor.doc, source)) dropped.push("its docstring");
  const trailing = document.quote(document.codeEndOf(symbol.end), document.endOf(symbol.end)).trim();
  const last = after.lastLine(put.start, put.end);
  if (trailing !== "" && after.codeEndOf(last) === after.endOf(last)) dropped.push("the comment at its end");
  const isGone =
    !successor && symbol.kind !== "component" && !after.symbols.some(({ qualified }) => qualified === symbol.qualified);
  return [
    ...(dropped.length > 0 ? [`Dropped ${dropped.join(", ")}, which the new source lacks.`] : []),
    ...(isGone ? [`The new source does not define ${echo(symbol.name)}.`] : []),
  ];
}

function doubles({ document }: Target, { after, added }: Tried): string[] {
  const identity = ({ qualified, signature }: SymbolFact): string => `${qualified} ${signature}`;
  const [had, has] = [document, after].map(({ symbols }) => Map.groupBy(symbols, identity));
  const names = added.filter(
    (symbol) =>
      had!.has(identity(symbol)) &&
      has!.get(identity(symbol))!.length > had!.get(identity(symbol))!.length &&
      !added.includes(after.symbols[symbol.parent]!),
  );
  return names.length > 0
    ? [
        `${few(
          names.map(({ qualified }) => qualified),
          3,
        )} is now defined more than once.`,
      ]
    : [];
}
