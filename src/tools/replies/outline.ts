/** An outline as text: a line per symbol. */

import { echo, few } from "../../base/format.ts";
import { isCallable } from "../../facts/facts.ts";
import type { Window } from "../../query/call.ts";
import { type FileOutline, type OutlineEntry, type OutlineRequest, outlineOf } from "../../query/outline/outline.ts";
import { withHoles } from "../../query/routes/route-name.ts";
import type { Context, Rendered } from "../answer.ts";
import { fittingLines, notePage, textRoom } from "../paging.ts";

const MAX_ROUTES = 3;

export async function outlineReply(
  context: Context,
  request: OutlineRequest & Window & { brief?: boolean | undefined },
): Promise<Rendered> {
  const outline = await outlineOf(context, request);
  const { source, entries, folded, routes } = outline;
  if (entries.length === 0) return { text: emptyOutline(context, outline, request), data: [] };

  const { offset = 0, limit = entries.length } = request;
  const wanted = entries.slice(offset, offset + limit);
  const lineOf = request.brief ? briefLine : request.onlyApi ? signatureLine : nameLine;
  const lines = wanted.map((entry) => lineOf(entry) + routeRemark(entry, routes?.get(entry.symbol.key)));
  const { text, shown } = fittingLines(lines, textRoom(context));
  notePage(context, { offset, noun: "symbols" }, shown, entries.length);
  if (folded > 0) {
    const remedy = context.advise`give ${{ argument: "depth" }} to list them`;
    context.notes.lead(`Nested keys not listed: ${folded}; ${remedy}, or read one by its path.`);
  }
  const data = wanted.slice(0, shown).map(({ symbol, level }) => {
    const { qualified, kind, start, end, signature } = symbol;
    return {
      name: qualified,
      kind,
      file: source.path,
      start,
      end,
      signature,
      depth: level + 1,
      routes: routes?.get(symbol.key),
    };
  });
  return { text, data };
}

export function outlineLine({ symbol, level }: OutlineEntry, description: string): string {
  return `${"  ".repeat(level)}${symbol.start}-${symbol.end} ${echo(description).replace(/\s*\n\s*/g, " ")}`;
}

function emptyOutline({ advise }: Context, { source }: FileOutline, { onlyApi }: OutlineRequest): string {
  const others = onlyApi && source.outline.symbols.length > 0 && advise`; ${"outline"} shows its other symbols`;
  const remedy = others || advise`; read it with ${"read-lines"}`;
  return `No ${onlyApi ? "types or functions" : "symbols"} in ${source.path} (${source.lines.count} lines)${remedy}.`;
}

/** An inline handler's name may be its whole route already. */
function routeRemark({ symbol }: OutlineEntry, routes: string[] = []): string {
  return routes.every((route) => withHoles(route) === withHoles(symbol.name)) ? "" : ` [${few(routes, MAX_ROUTES)}]`;
}

function nameLine(entry: OutlineEntry): string {
  return outlineLine(entry, `${entry.symbol.kind} ${entry.label}`);
}

/** A function goes by its name alone, and a type by its kind too. */
function briefLine(entry: OutlineEntry): string {
  return isCallable(entry.symbol.kind) ? outlineLine(entry, entry.label) : nameLine(entry);
}

function signatureLine(entry: OutlineEntry): string {
  if (!entry.symbol.signature) return nameLine(entry);
  const remark = ownerRemark(entry);
  return outlineLine(entry, entry.symbol.signature) + (remark ? ` (${echo(remark)})` : "");
}

/** A method in a Rust `impl` or a Swift extension is not indented under its type, nor does its signature name it. */
function ownerRemark({ symbol: { name, signature }, label }: OutlineEntry): string | undefined {
  if (!label.endsWith(`.${name}`)) return undefined;
  const owner = label.slice(0, -name.length - 1);
  const type = owner.slice(owner.lastIndexOf(".") + 1);
  const words = signature.split(/[^\p{L}\p{N}_$]+/u);
  const at = words.indexOf(type);
  return at >= 0 &&
    words
      .slice(at + 1)
      .join(" ")
      .includes(name.replace(/^\W+/, ""))
    ? undefined
    : `in ${owner}`;
}
