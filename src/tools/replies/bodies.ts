/** Symbols as source. A reply costs their text, a `file:start-end` line each, and nothing else. */
import { echo, few } from "../../base/format.ts";
import { isCallable, type SymbolFact } from "../../facts/facts.ts";
import { noteProblem } from "../../query/notes.ts";
import { memberEntries } from "../../query/outline/outline.ts";
import { type Bodies, type BodyRequest, findBodies } from "../../query/symbols/bodies.ts";
import type { LiveSymbol } from "../../query/symbols/live-symbols.ts";
import type { Context, Rendered } from "../answer.ts";
import { fittingLines, textRoom } from "../paging.ts";
import { Room } from "../room.ts";
import { excerpt, noteCut } from "./excerpt.ts";
import { outlineLine } from "./outline.ts";

const MAX_CANDIDATES = 20;
const MAX_HEAD_CHARS = 4000;

export async function bodiesReply(
  context: Context,
  request: BodyRequest & { numbers?: boolean | undefined },
): Promise<Required<Rendered<object[]>>> {
  const { notes } = context;
  const { symbols, crowded, offLine } = await findBodies(context, request);
  // A blank line follows each part but the last.
  const room = new Room(textRoom(context) + 2);
  const parts: string[] = [];
  const take = (text: string): boolean => room.take(`${text}\n`) && parts.push(text) > 0;

  const data: object[] = [];
  const leftOut: string[] = [];
  const releases = new Set<string>();
  for (const live of symbols) {
    const { source, symbol, release } = live;
    const { qualified, kind, start, end } = symbol;
    const text = show(context, live, take, request.numbers);
    if (text === undefined) leftOut.push(`${source.path}#${echo(qualified)} (line ${start})`);
    else {
      data.push({
        name: qualified,
        kind,
        file: source.path,
        start,
        end,
        source: text.slice(text.indexOf("\n") + 1),
        package: release,
      });
      if (release) releases.add(release);
      noteProblem(notes, source.path, source.outline.problem);
    }
  }
  if (releases.size > 0) notes.say(`Installed: ${[...releases].join(", ")}.`);
  for (const lines of crowded.map((crowd) => candidateLines(context, crowd))) {
    data.push({ candidates: lines.join("\n") });
    if (!take(lines.join("\n"))) notes.say(lines[0]!);
  }
  for (const name of offLine) notes.say(`No "${echo(name)}" covers line ${request.line}, so it was ignored.`);
  if (leftOut.length > 0) notes.lead(`No room for ${few(leftOut, 5, String)}; read them next.`);
  return { text: parts.join("\n\n"), data };
}

function candidateLines({ advise }: Context, { name, candidates }: Bodies["crowded"][number]): string[] {
  const narrow = advise`give ${[{ argument: "file" }, { argument: "line" }]}`;
  const rest = candidates.length > MAX_CANDIDATES ? advise` ${"list-definitions"} lists them all.` : "";
  return [
    `"${echo(name)}" matches ${candidates.length} symbols; qualify it, or ${narrow}.${rest}`,
    ...candidates
      .slice(0, MAX_CANDIDATES)
      .map(({ file, start, end, kind, qualified }) => `${kind} ${echo(qualified)} at ${file}:${start}-${end}`),
  ];
}

/**
 * Offers `take` the whole source if a reply can hold it. Otherwise a function stops at a line, and a class gives its
 * head and an outline. Returns what was taken.
 */
function show(
  context: Context,
  { source, symbol }: LiveSymbol,
  take: (text: string) => boolean,
  numbers?: boolean,
): string | undefined {
  const chars = textRoom(context);
  const span = { file: source, start: symbol.start, end: symbol.end };
  const whole = excerpt(span, chars, numbers);
  const members = whole.last === span.end || isCallable(symbol.kind) ? [] : memberEntries(source, symbol);
  if (!members[0]) {
    if (!take(whole.text)) return undefined;
    noteCut(context, span, whole);
    return whole.text;
  }

  const end = Math.max(symbol.start, members[0].symbol.start - 1);
  const head = excerpt({ ...span, end }, Math.min(chars, MAX_HEAD_CHARS), numbers).text;
  const outline = (describe: (member: SymbolFact) => string) =>
    fittingLines(
      members.map((entry) => outlineLine(entry, describe(entry.symbol))),
      chars - head.length - 2,
    );
  let page = outline(({ signature, name }) => signature || name);
  if (page.shown < members.length) page = outline(({ kind, name }) => `${kind} ${name}`);
  const text = `${head}\n\n${page.text}`;
  if (!take(text)) return undefined;
  const some = `${page.shown} of its ${members.length} members${context.advise` (${"outline"} has all)`}`;
  context.notes.say(
    `${echo(symbol.qualified)} (${symbol.start}-${symbol.end}) is too large, so this is its head and an outline of ${page.shown < members.length ? some : "members"}; read them by name.`,
  );
  return text;
}
