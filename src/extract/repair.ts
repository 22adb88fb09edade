/**
 * Rewrites half-typed code so that the definitions around the damage parse.
 *
 * Tree-sitter's own recovery lets an unclosed bracket or an unfinished statement swallow what follows. Indentation
 * still shows what the author meant, so this closes brackets by it, and failing that blanks the lines at fault.
 * Every line stays where it is, and a rewrite is kept only if the parser likes it better.
 *
 * @module
 */
import { Lines } from "./lines.ts";
import type { Tree } from "./node.ts";

export interface Parsed {
  lines: Lines;
  tree: Tree;
}

export interface Repair extends Parsed {
  /** The first line that was rewritten. */
  line: number;
}

/** Repairing one file may parse this many characters again, in at most so many tries. */
const BUDGET = { characters: 1_500_000, tries: 16 };
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

export function repair(original: Parsed, parse: (text: string) => Tree): Repair | undefined {
  let tries = Math.min(BUDGET.tries, Math.ceil(BUDGET.characters / original.lines.text.length));
  let best: Repair | undefined;
  for (let current = original; current.tree.cost > 0 && tries > 0; current = best) {
    const before = best;
    for (const { text, line } of rewrites(current)) {
      const tree = parse(text);
      if (tree.cost < (best ?? original).tree.cost) {
        best = { lines: new Lines(text), tree, line: Math.min(line, before?.line ?? line) };
      }
      // Most of the damage is gone, so what remains is another fault.
      if (--tries === 0 || tree.cost < current.tree.cost / 4) break;
    }
    if (!best || best === before) break;
  }
  return best;
}

function* rewrites(parsed: Parsed): Generator<{ text: string; line: number }> {
  const { lines } = parsed;
  const code = withoutComments(parsed);
  const unclosed = unclosedBrackets(code);
  if (unclosed.length > 0) {
    let text = "";
    let from = 0;
    for (const { at, closer } of unclosed) {
      text += lines.text.slice(from, at) + closer;
      from = at;
    }
    yield { text: text + lines.text.slice(from), line: Math.min(...unclosed.map(({ line }) => line)) };
  }
  const suspects = new Set([...unclosed.slice(0, 2).map(({ line }) => line), ...suspectLines(parsed.tree, code)]);
  for (const line of suspects) {
    const start = lines.startOf(line);
    const written = code.slice(line);
    const replace = (by: string): string => lines.text.slice(0, start) + by + lines.text.slice(start + written.length);
    // A line that opens or closes a block leaves its brace behind, so that the block stays whole.
    const indent = written.slice(0, code.indent(line));
    yield { text: replace(indent + (/^\s*\}/.test(written) ? "}" : "")), line };
    if (code.indent(nextCode(code, line, 1)) > indent.length) {
      yield { text: replace(`${indent}${/^\s*\}/.test(written) ? "} " : ""}{`), line };
      yield { text: replace(`${written.trimEnd()}${closersOf(written)} {`), line };
      yield { text: replace(`${written.trimEnd()}${closersOf(written)}:`), line };
    }
  }
}

function withoutComments({ lines, tree }: Parsed): Lines {
  let text = "";
  for (const { start, end } of tree.comments) {
    text += lines.text.slice(text.length, start) + lines.text.slice(start, end).replace(/[^\n]/g, " ");
  }
  return new Lines(text + lines.text.slice(text.length));
}

/** Brackets, and the strings that hide them. Multi-line strings count only when they are closed. */
const TOKENS = /"""[\s\S]*?"""|'''[\s\S]*?'''|`[^`]*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[()[\]{}\n]/g;

function closersOf(line: string): string {
  const open: string[] = [];
  for (const [token] of line.matchAll(TOKENS)) {
    if (CLOSERS[token]) open.unshift(CLOSERS[token]);
    else if (token === open[0]) open.shift();
  }
  return open.join("");
}

/** A bracket is unclosed if the code returns to its line's indentation, or closes an outer bracket, first. */
function unclosedBrackets(code: Lines): { at: number; closer: string; line: number }[] {
  const open: { closer: string; line: number; indent: number }[] = [];
  const unclosed: { at: number; closer: string; line: number }[] = [];
  const close = (before: number): void => {
    const { closer, line } = open.pop()!;
    let at = before;
    while (at > 0 && code.text.charCodeAt(at - 1) <= 32) at--;
    unclosed.push({ at, closer, line });
  };
  /** The indentation of the statement that the current line continues. */
  let statement = 0;
  for (const { 0: token, index } of code.text.matchAll(TOKENS)) {
    if (token === "\n") {
      const line = code.lineAt(index + 1);
      const indent = code.indent(line);
      if (indent < 0 || index + 1 === code.text.length) continue;
      const written = code.slice(line).trim();
      // Labels and directives stand left of the block that they are in.
      if (/^(#|case\b|default\b|\w+:$)/.test(written) && open.at(-1)?.closer === "}") continue;
      const limit = /^[)\]}]/.test(written) ? indent + 1 : indent;
      while (open.length > 0 && open.at(-1)!.indent >= limit) close(index);
      statement = indent;
    } else if (CLOSERS[token]) {
      open.push({ closer: CLOSERS[token], line: code.lineAt(index), indent: statement });
    } else if (token.length === 1 && open.slice(-8).some(({ closer }) => closer === token)) {
      while (open.at(-1)!.closer !== token) close(index);
      statement = Math.min(statement, open.pop()!.indent);
    }
  }
  while (open.length > 0) close(code.text.length);
  return unclosed;
}

/** Where the parser stumbled, and the lines before: those that look unfinished first. */
function suspectLines({ errors, strays }: Tree, code: Lines): number[] {
  const offsets = [...errors.slice(0, 3).map(({ start }) => start), ...strays.slice(0, 200)];
  const near = [...new Set(offsets.map((offset) => code.lineAt(offset)))];
  const lines = [...new Set(near.flatMap((line) => [line, nextCode(code, line, -1)]))].filter(
    (line) => line > 0 && code.indent(line) >= 0,
  );
  const looksWhole = (line: number): boolean => /[;{}:,)\]]\s*$/.test(code.slice(line).slice(-80));
  return [...lines.filter((line) => !looksWhole(line)), ...lines.filter(looksWhole)];
}

function nextCode(code: Lines, from: number, step: number): number {
  let line = from + step;
  while (line > 0 && line <= code.count && code.indent(line) < 0) line += step;
  return line;
}
