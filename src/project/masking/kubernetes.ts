/**
 * Finds the data of Kubernetes' `Secret`s, in YAML and in JSON.
 *
 * It goes by indentation, since a chart's templates are not valid YAML.
 *
 * @module
 */
import { isWrittenOut, type Span, type Style } from "./values.ts";

/** The keys that stand in one column. Its `kind` may come after its data. */
interface Mapping {
  column: number;
  isSecret: boolean;
  values: Span[];
}

const SECRET_KIND = /\bkind\\?["']?: *\\?["']?Secret(?![\w-])/;
/** Blank lines, comments and a template's own lines end no block. */
const LINE = /^([ \t]*)(?:- +)?(?!#|\{\{)(\S.*)/gm;
const KIND_KEY = /^["']?kind["']?:/;
const DATA_KEY = /^["']?(?:data|stringData)["']?:/;
const KEY = String.raw`["']?[\w.-]+\\?["']?:[ \t]*`;
const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"|'([^']*)'`;
const ENTRY = new RegExp(String.raw`^${KEY}(?:([|>]|#|$)|${QUOTED}|([^\s"']\S*(?:[ \t]+[^\s#]\S*)*))`, "d");
const INLINE_DATA = /\b(?:data|stringData)\\?["']?: *\{(?!\{)([^{}]*)\}/dg;
const INLINE_ENTRY = new RegExp(String.raw`(?<![\w.-])${KEY}(?:${QUOTED}|\\"([^"]*)\\"|([^\s"',]+))`, "dg");
const SHORTEST = 3;

export function kubernetesData(text: string, style: Style): Span[] {
  if (style !== "settings" || !text.includes("Secret") || !SECRET_KIND.test(text)) return [];
  const mappings: Mapping[] = [];
  const open: Mapping[] = [];
  /** The mapping whose data is being read, and the column of the key there whose value goes on below it. */
  let data: { owner: Mapping; wrapped: number } | undefined;
  for (const { 0: whole, 1: indent, 2: line = "", index } of text.matchAll(LINE)) {
    const column = whole.length - line.length;
    const start = index + column;
    if (data && indent!.length > data.owner.column) {
      if (column > data.wrapped) data.owner.values.push([start, start + line.trimEnd().length]);
      else {
        const entry = ENTRY.exec(line);
        data.wrapped = entry?.[1] === undefined ? Infinity : column;
        if (entry && entry[1] === undefined) data.owner.values.push(valueIn(entry, start));
      }
      continue;
    }
    if (whole.startsWith("---")) open.length = 0;
    // An item's dash ends the item before it.
    while (open.length > 0 && open.at(-1)!.column > indent!.length) open.pop();
    if (open.at(-1)?.column !== column) {
      open.push({ column, isSecret: false, values: [] });
      mappings.push(open.at(-1)!);
    }
    const owner = open.at(-1)!;
    const namesKind = SECRET_KIND.test(line);
    const isData = DATA_KEY.test(line);
    data = isData ? { owner, wrapped: Infinity } : undefined;
    if (namesKind && KIND_KEY.test(line)) owner.isSecret = true;
    // A whole Secret on one line, as kubectl copies it into an annotation.
    else if (namesKind) mappings.push({ column, isSecret: true, values: inlineValues(line, start) });
    else if (isData) for (const span of inlineValues(line, start)) owner.values.push(span);
  }
  return mappings
    .flatMap(({ isSecret, values }) => (isSecret ? values : []))
    .filter(([start, end]) => end - start >= SHORTEST && isWrittenOut(text.slice(start, end)));
}

function inlineValues(line: string, offset: number): Span[] {
  return [...line.matchAll(INLINE_DATA)].flatMap(({ 1: entries, indices }) =>
    [...entries!.matchAll(INLINE_ENTRY)].map((entry) => valueIn(entry, offset + indices![1]![0])),
  );
}

/** Of the group that matched. */
function valueIn({ indices }: RegExpExecArray, offset: number): Span {
  const [start, end] = indices!.findLast(Boolean)!;
  return [offset + start, offset + end];
}
