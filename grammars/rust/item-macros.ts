/**
 * Shows the parser the items inside macro invocations, as in `cfg_unix! { pub fn f() {} }`, by blanking the invocation
 * around them. A macro may take any tokens, so that is done only where all of its body reads as items.
 *
 * @module
 */

const LITERAL = /\/\/[^\n]*|\/\*|\b[bc]?r(#*)"|"|'(?:\\.[^'\n]{0,9}|[^'\\\n])'/gu;
const INVOCATION = /^([ \t]*)(?:\w+::){0,8}(\w+)![ \t]*(\w+\s*)?[{([]/gm;
const ITEM = new RegExp(
  String.raw`(?:pub\b\s*(?:\([\w\s:]*\)\s*)?)?(?:(?:default|const|async|unsafe|extern(?:\s+")?)\s+)*(?:${[
    String.raw`fn\s+\w+\s*(?:<|\((?![^)]{0,200}\sin\s))`,
    String.raw`(?:struct|union|enum)\s+\w+\s*(?:[<({;]|where\b)`,
    String.raw`(?:trait|mod)\s+\w+\s*[<:{;]`,
    String.raw`type\s+\w+\s*[<=]`,
    String.raw`(?:const|static(?:\s+mut|\s+ref)?)\s+\w+\s*:`,
    String.raw`use\s|crate\s|impl\b|\{|(?:\w+::)*\w+!`,
  ].join("|")})`,
  "y",
);
const BRANCH = /\s*(?:else\s*)?(?:if\s*#\[[^{}]{0,2000}\]\s*)?\{/y;

export function exposeItems(text: string): string {
  if (!/\w![ \t]*\{/.test(text)) return text;
  const code = withoutLiterals(text);
  const closers = matchBrackets(code);
  const blanks: [number, number][] = [];
  let opaqueUntil = 0;
  for (const { 0: head, 1: indent, 2: name, 3: defined, index } of code.matchAll(INVOCATION)) {
    const open = index + head.length - 1;
    const close = closers.get(open);
    if (index < opaqueUntil || close === undefined) continue;
    const isTemplate = defined || /quote|stringify/.test(name!) || code[open] !== "{";
    const isStatement = /[;{}\]]|^$/.test(previousCharacter(code, index)) && !/[.?]/.test(code[close + 1] ?? "");
    const inner = isTemplate || !isStatement ? undefined : insideOf(code, open, closers, name === "cfg_if");
    if (inner) blanks.push([index + indent!.length, open + 1], ...inner, [close, close + 1]);
    else opaqueUntil = close;
  }
  return blanked(text, blanks);
}

function previousCharacter(code: string, offset: number): string {
  let at = offset - 1;
  while (code.charCodeAt(at) <= 32) at--;
  return code[at] ?? "";
}

type Closers = Map<number, number>;

/** What else must be blanked for a body to parse, or undefined if it is not made of items. */
function insideOf(code: string, open: number, closers: Closers, isChain: boolean): [number, number][] | undefined {
  if (!isChain) return itemsIn(code, open, closers);
  const blanks: [number, number][] = [];
  let at = open + 1;
  for (BRANCH.lastIndex = at; BRANCH.test(code); BRANCH.lastIndex = at) {
    const brace = BRANCH.lastIndex - 1;
    const inner = itemsIn(code, brace, closers);
    if (!inner) return undefined;
    blanks.push([at, brace + 1], ...inner);
    at = closers.get(brace)! + 1;
    blanks.push([at - 1, at]);
  }
  return code.slice(at, closers.get(open)).trim() === "" ? blanks : undefined;
}

function itemsIn(code: string, open: number, closers: Closers): [number, number][] | undefined {
  const end = closers.get(open);
  if (end === undefined) return undefined;
  const blanks: [number, number][] = [];
  let isOpen = false;
  let needsSemicolon = false;
  for (let at = open + 1; at < end; at++) {
    const character = code[at]!;
    if (character <= " ") continue;
    if (character === "$") return undefined;
    if (!isOpen && character !== ";") {
      if (character === "#") {
        at = closers.get(code[at + 1] === "!" ? at + 2 : at + 1) ?? end;
        if (at === end) return undefined;
        continue;
      }
      ITEM.lastIndex = at;
      const head = ITEM.exec(code)?.[0];
      if (!head || head === "{") return undefined;
      // As `lazy_static!` has it.
      const word = /\bstatic\s+ref\b/.test(head) ? at + head.search(/\bref\b/) : -1;
      if (word >= 0) blanks.push([word, word + 3]);
      // The grammar wants at least one type parameter.
      if (code.startsWith("impl<>", at)) blanks.push([at + 4, at + 6]);
      needsSemicolon = /(:|=|use\s)$/.test(head) && !/\btrait\b/.test(head);
      isOpen = true;
    }
    if (character === ";" || (character === "{" && !needsSemicolon)) isOpen = false;
    at = closers.get(at) ?? at;
  }
  return isOpen ? undefined : blanks;
}

/** The text with spaces for its comments, and for all but the start of each string and character. */
function withoutLiterals(text: string): string {
  const blanks: [number, number][] = [];
  LITERAL.lastIndex = 0;
  for (let found = LITERAL.exec(text); found; found = LITERAL.exec(text)) {
    let end = LITERAL.lastIndex;
    if (found[1] !== undefined) {
      const closer = text.indexOf(`"${found[1]}`, end);
      end = closer < 0 ? text.length : closer + 1 + found[1].length;
    } else if (found[0] === '"') {
      while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
      end++;
    } else if (found[0] === "/*") {
      for (let depth = 1; depth > 0 && end < text.length; end++) {
        const step = text.startsWith("/*", end) ? 1 : text.startsWith("*/", end) ? -1 : 0;
        depth += step;
        if (step) end++;
      }
    }
    blanks.push([found.index + Number(!found[0].startsWith("/")), end]);
    LITERAL.lastIndex = end;
  }
  return blanked(text, blanks);
}

function matchBrackets(code: string): Closers {
  const closers: Closers = new Map();
  const open: number[] = [];
  for (const { 0: bracket, index } of code.matchAll(/[()[\]{}]/g)) {
    if ("([{".includes(bracket)) open.push(index);
    else if (open.length > 0) closers.set(open.pop()!, index);
  }
  return closers;
}

function blanked(text: string, ranges: [number, number][]): string {
  let result = "";
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    result += text.slice(result.length, start);
    result += text.slice(result.length, end).replace(/[^\r\n]+/g, (run) => " ".repeat(run.length));
  }
  return result + text.slice(result.length);
}
