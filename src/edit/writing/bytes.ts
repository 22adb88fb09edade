/** Turns an edit of a file's text into the file's new bytes, in the encoding and with the line ends that it has. */
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { editedText, type FileEdit, type Original, Refusal, type Replacement } from "../plan.ts";

export function editedBytes({ original, replacements }: FileEdit): Buffer {
  const { path, bytes } = original;
  if (replacements.length === 0) return Buffer.from(bytes);
  // It differs from `original.text` only where that has LF for a lone CR, so offsets hold in both.
  const written = legacyHookDecode(bytes);
  if (!encodeLike(bytes, written).equals(bytes)) {
    throw new Refusal(
      `Cannot edit "${path}": it has bytes that are not valid ${(getBOMEncoding(bytes) ?? "utf-8").toUpperCase()}, which would be lost; convert it to UTF-8 first`,
    );
  }
  const fitted = replacements.map((replacement) => withLineEnds(original, written, replacement));
  const edited = editedText({ original: { ...original, text: written }, replacements: fitted });
  if (/\p{Surrogate}/u.test(edited)) {
    throw new Refusal(`Cannot edit "${path}": the new text has half of a character; send it as valid Unicode`);
  }
  return encodeLike(bytes, edited);
}

/** In the encoding of `model`, with its byte order mark. */
function encodeLike(model: Uint8Array, text: string): Buffer {
  const marked = getBOMEncoding(model);
  const bytes = Buffer.from(marked ? `\ufeff${text}` : text, marked?.startsWith("utf-16") ? "utf16le" : "utf8");
  return marked === "utf-16be" ? bytes.swap16() : bytes;
}

/** Lines that stay as they were at either end keep their own line ends, which matters where a file mixes them. */
function withLineEnds({ text }: Original, written: string, replacement: Replacement): Replacement {
  const splitsLineEnd = (at: number): boolean => text[at - 1] === "\r" && text[at] === "\n";
  let [start, end] = [replacement.start, replacement.end].map((at) => at - Number(splitsLineEnd(at))) as [
    number,
    number,
  ];
  const put = end < replacement.end ? replacement.text.replace(/\r$/, "") : replacement.text;
  if (!put.includes("\n")) return { start, end, text: put };

  const [old, lines] = [text.slice(start, end), put].map((part) => part.split(/(?<=\n)/)) as [string[], string[]];
  const isSame = (a: string, b: string): boolean => a.replace("\r\n", "\n") === b.replace("\r\n", "\n");
  const shared = Math.min(old.length, lines.length);
  let [head, tail] = [0, 0];
  while (head < shared && isSame(old[head]!, lines[head]!)) start += old[head++]!.length;
  while (head + tail < shared && isSame(old.at(-1 - tail)!, lines.at(-1 - tail)!)) end -= old.at(-++tail)!.length;

  const next = text.indexOf("\n", start);
  const at = next === -1 ? text.lastIndexOf("\n") : next;
  const lineEnd = written[at] === "\r" ? "\r" : written[at - 1] === "\r" ? "\r\n" : "\n";
  const changed = lines.slice(head, lines.length - tail).join("");
  return { start, end, text: changed.replace(/\r?\n/g, lineEnd) };
}
