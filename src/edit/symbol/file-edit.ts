/** Takes an edit of a symbol from a file's own text to the parse's, and back. */
import type { SymbolFact } from "../../facts/facts.ts";
import { type FileEdit, type Original, Refusal, type Replacement } from "../plan.ts";
import { Document, type Parse } from "./document.ts";
import { type Rewriting, type Rewritten, rewrite } from "./rewrite.ts";

/** `shown` is the symbol as the masked text has it. */
export async function editSymbolIn(
  original: Original,
  shown: SymbolFact,
  asked: Rewriting,
  parse: Parse,
): Promise<Omit<Rewritten, "text"> & { edits: FileEdit[] }> {
  const old = original.text.replaceAll("\r\n", "\n");
  const document = new Document(old, await parse(old));
  const alike = document.symbols.filter(
    ({ start, end, kind }) => start === shown.start && end === shown.end && kind === shown.kind,
  );
  const symbol = alike.find(({ key }) => key === shown.key);
  if (!symbol)
    throw new Refusal(`Cannot edit "${original.path}": the symbol is no longer where it was found; read it again`);
  const { text, ...rest } = await rewrite(document, symbol, asked, parse);
  return { ...rest, edits: text === old ? [] : [{ original, replacements: [difference(original.text, old, text)] }] };
}

/** No more than what differs, so that the lines around it keep their own ends. */
function difference(written: string, old: string, text: string): Replacement {
  const most = Math.min(old.length, text.length);
  let head = 0;
  while (head < most && old[head] === text[head]) head++;
  if (/[\ud800-\udbff]/.test(old[head - 1] ?? "")) head--;
  let tail = 0;
  while (tail < most - head && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  if (tail > 0 && /[\udc00-\udfff]/.test(old[old.length - tail]!)) tail--;
  const inWritten = (offset: number): number => {
    let at = offset;
    for (let end = written.indexOf("\r\n"); end !== -1 && end < at; end = written.indexOf("\r\n", end + 2)) at++;
    return at;
  };
  return { start: inWritten(head), end: inWritten(old.length - tail), text: text.slice(head, text.length - tail) };
}
