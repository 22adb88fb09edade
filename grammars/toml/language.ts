/** TOML: tables and their keys. A run of `[[name]]` tables is one array, with an item for each. */

import type { Language } from "../../src/extract/language.ts";
import type { Range } from "../../src/extract/node.ts";
import { MAX_DEPTH } from "../../src/extract/scanning/findings.ts";
import { addItem, type Key, type Keys, keyFacts, setValue } from "../../src/extract/scanning/keys.ts";
import { lineEnd, matchAt, stringEnd } from "../../src/extract/scanning/text.ts";

export const toml: Language = {
  name: "toml",
  commentLine: /^\s*#/,
  extensions: [".toml"],
  filenames: /^pipfile$/,
  data: true,
  keyed: true,
  scan: (lines, path, whole = false) => keyFacts(lines, path, read(lines.text, whole), whole),
};

const PART = /[ \t]*("(?:[^"\\\n]|\\.){0,1000}"|'[^'\n]*'|[^\s.=[\]{}"'#,]+)[ \t]*/y;
const GAP = /(?:[\s,]|#.*)*/y;
const NEXT_STATEMENT = /\n[\w.-]+[ \t]*=/y;

function read(text: string, whole: boolean): Keys {
  const keys: Key[] = [];
  const comments: Range[] = [];
  /** The last item of each array of tables, by the name in its header. */
  const items = new Map<string, Key>();
  let error: number | undefined;
  /** The table that keys now go into, after the arrays and items around it, each with the name in its header. */
  let open: { key: Key; name: string }[] = [];
  const extend = (end: number): void => {
    for (const { key } of open) key.end = end;
  };

  for (let at = 0; at < text.length; ) {
    const start = at;
    if (text[at]! <= " ") {
      at++;
    } else if (text[at] === "#") {
      at = lineEnd(text, at);
      comments.push({ start, end: at });
    } else if (text[at] === "[") {
      const brackets = text[at + 1] === "[" ? 2 : 1;
      const { name, end } = dottedKey(text, at + brackets);
      if (!name || text[end] !== "]") error ??= at;
      at = lineEnd(text, at);
      const again = brackets === 2 ? open.findIndex((outer) => outer.name === name) : -1;
      const within = open.findLastIndex((outer) => outer.key.isItem && name.startsWith(`${outer.name}.`));
      open = open.slice(0, Math.min(MAX_DEPTH, 1 + (again >= 0 ? again : within)));
      if (again < 0) {
        const outer = open.at(-1);
        const signature = brackets === 2 ? `[[${name}]]` : `[${name}]`;
        const key: Key = {
          name: name.slice(outer ? outer.name.length + 1 : 0),
          kind: outer ? "key" : "section",
          signature,
          start,
          end: at,
          children: [],
        };
        (outer?.key.children ?? keys).push(key);
        open.push({ key, name });
      }
      if (brackets === 2) {
        // An array may go on after other tables.
        const item = addItem(open.at(-1)!.key.children, start, at, open.length === 1 ? items.get(name) : undefined);
        items.set(name, item);
        open.push({ key: item, name });
      }
      extend(at);
    } else {
      const { name, end } = dottedKey(text, at);
      if (!name || text[end] !== "=") {
        error ??= at;
        at = lineEnd(text, at);
        continue;
      }
      const value = valueEnd(text, end + 1);
      if (!value.isSound) error ??= at;
      at = value.end;
      const key = { name, start, end: at, children: [] };
      (open.at(-1)?.key.children ?? keys).push(key);
      if (whole) readValue(text, key, end + 1, 1);
      extend(at);
    }
  }
  return { keys, comments, error };
}

/** Reads what stands from `start` to the key's end: a string, or the parts of an inline table or an array. */
function readValue(text: string, key: Key, start: number, depth: number): void {
  let at = start + matchAt(GAP, text, start)![0].length;
  const opener = text[at];
  if (opener === '"' || opener === "'") setValue(key, () => text.slice(at + 1, key.end - 1));
  if ((opener !== "{" && opener !== "[") || depth > MAX_DEPTH) return;
  for (at++; ; ) {
    at += matchAt(GAP, text, at)![0].length;
    const part = opener === "{" ? dottedKey(text, at) : { name: "", end: at - 1 };
    if (at >= key.end - 1 || (opener === "{" && text[part.end] !== "=")) return;
    const { end, isSound } = valueEnd(text, part.end + 1, true);
    if (!isSound || end > key.end) return;
    if (opener === "{") key.children.push({ name: part.name, start: at, end, children: [] });
    else addItem(key.children, at, end);
    readValue(text, key.children.at(-1)!, part.end + 1, depth + 1);
    at = end;
  }
}

function dottedKey(text: string, start: number): { name: string; end: number } {
  const parts: string[] = [];
  let end = start;
  for (let part = matchAt(PART, text, end); part; part = text[end] === "." ? matchAt(PART, text, ++end) : null) {
    parts.push(/^["']/.test(part[1]!) ? part[1]!.slice(1, -1) : part[1]!);
    end += part[0].length;
  }
  return { name: parts.join("."), end };
}

function valueEnd(text: string, start: number, isInline = false): { end: number; isSound: boolean } {
  const open: string[] = [];
  let end = start;
  for (let at = start; at < text.length; ) {
    const char = text[at]!;
    // An array holds no bare assignment, so one shows that its bracket was left open.
    if (char === "\n" && (open.length === 0 || (open.at(-1) === "[" && matchAt(NEXT_STATEMENT, text, at)))) break;
    if (isInline && open.length === 0 && ",]}".includes(char)) break;
    if (char === "#") {
      at = lineEnd(text, at);
    } else if (char === '"' || char === "'") {
      const quote = text.startsWith(char.repeat(3), at) ? char.repeat(3) : char;
      end = stringEnd(text, at, quote, char === '"');
      if (end < 0) return { end: quote === char ? lineEnd(text, at) : text.length, isSound: false };
      while (quote !== char && text[end] === char) end++;
      at = end;
    } else {
      if (char === "[" || char === "{") open.push(char);
      else if (char === "]" || char === "}") open.pop();
      at++;
      if (char > " ") end = at;
    }
  }
  return { end, isSound: open.length === 0 && end > start };
}
