/** TOML: tables and their keys. A run of `[[name]]` tables is one array, and so one symbol. */
import type { Language } from "../../src/extract/language.ts";
import type { Range } from "../../src/extract/node.ts";
import { type Key, type Keys, keyFacts } from "../json/keys.ts";
import { lineEnd, matchAt, stringEnd } from "../sql/text.ts";

export const toml: Language = {
  name: "toml",
  extensions: [".toml"],
  filenames: /^pipfile$/,
  data: true,
  scan: (lines, path) => keyFacts(lines, path, read(lines.text)),
};

const PART = /[ \t]*("(?:[^"\\\n]|\\.){0,1000}"|'[^'\n]*'|[^\s.=[\]{}"'#,]+)[ \t]*/y;
const NEXT_STATEMENT = /\n[\w.-]+[ \t]*=/y;

function read(text: string): Keys {
  const keys: Key[] = [];
  const comments: Range[] = [];
  const arrays = new Set<string>();
  let error: number | undefined;
  let table: Key | undefined;
  let inArray = false;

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
      if (table && inArray && `${name}.`.startsWith(`${table.name}.`)) {
        table.end = at;
        continue;
      }
      inArray = brackets === 2;
      table = { name, kind: "section", signature: inArray ? `[[${name}]]` : `[${name}]`, start, end: at, children: [] };
      if (!arrays.has(name)) keys.push(table);
      if (inArray) arrays.add(name);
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
      if (!inArray) (table?.children ?? keys).push({ name, start, end: at, children: [] });
      if (table) table.end = at;
    }
  }
  return { keys, comments, error };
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

function valueEnd(text: string, start: number): { end: number; isSound: boolean } {
  const open: string[] = [];
  let end = start;
  for (let at = start; at < text.length; ) {
    const char = text[at]!;
    // An array holds no bare assignment, so one shows that its bracket was left open.
    if (char === "\n" && (open.length === 0 || (open.at(-1) === "[" && matchAt(NEXT_STATEMENT, text, at)))) break;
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
