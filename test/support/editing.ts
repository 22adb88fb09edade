/** Edits a symbol of one file in memory: no disk, no index and no binary. */

import { editedText } from "../../src/edit/plan.ts";
import { editSymbolIn } from "../../src/edit/symbol/file-edit.ts";
import { cleanSource } from "../../src/edit/symbol/source.ts";
import { syntaxFor } from "../../src/extract/language.ts";
import { Surveyed } from "../../src/extract/layout.ts";
import { detectLanguage } from "../../src/languages/detect.ts";
import { factsOf } from "../../src/languages/pack-file.ts";

export async function editable(path, text) {
  const language = detectLanguage(path, {}, text);
  const parses = new Map();
  async function parse(given) {
    const lines = new Surveyed(given);
    const { layout } = lines;
    if (!parses.has(given))
      parses.set(given, { ...(await factsOf(language, path, lines, { whole: true, offsets: true, layout })), layout });
    return parses.get(given);
  }
  const original = { path, text, bytes: new TextEncoder().encode(text) };

  async function edit(symbol, action, given = "", force = false) {
    const source = cleanSource(given, path, symbol.kind === "section");
    const asked = { action, source, force, forceAdvice: "force it", offside: syntaxFor(language, path, text)?.offside };
    const edited = await editSymbolIn(original, symbol, asked, parse);
    return { ...edited, text: edited.edits[0] ? editedText(edited.edits[0]) : text };
  }
  return { symbols: (await parse(text)).symbols, edit };
}

const crlf = (text) => text.replaceAll("\n", "\r\n");

/** The bytes of a text as people save it. */
export const ENCODINGS = {
  plain: (text) => Buffer.from(text),
  CRLF: (text) => Buffer.from(crlf(text)),
  BOM: (text) => Buffer.from(`\uFEFF${text}`),
  "UTF-16": (text) => Buffer.from(`\uFEFF${crlf(text)}`, "utf16le"),
};
