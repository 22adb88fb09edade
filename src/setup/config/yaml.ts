/**
 * Adds an item to a top-level list of a YAML file, and takes it out again. The key may also be missing, be empty or
 * hold a single value. The text is spliced, because printing the parsed document would reformat it.
 *
 * @module
 */
import { isMap, isScalar, isSeq, type Pair, type ParsedNode, parseDocument, type YAMLMap } from "yaml";
import { type Memo, take } from "./memo.ts";
import { appendLines, ConfigProblem, endOfLine, lineEndOf, removeLines, splice, startOfLine } from "./text.ts";

type Setting = Pair<ParsedNode, ParsedNode | null>;
type Matcher = (item: string) => boolean;

function parse(text: string, key: string): { root?: YAMLMap.Parsed; setting?: Setting } {
  const { contents, errors } = parseDocument(text, { prettyErrors: false });
  if (errors[0]) throw new ConfigProblem(text, errors[0].pos[0], `this is not valid YAML (${errors[0].message})`);
  if (isBlank(contents)) return {};
  if (!isMap(contents)) throw new ConfigProblem(text, contents!.range[0], 'the file must hold "key: value" settings');
  const root = contents as YAMLMap.Parsed;
  return { root, setting: root.items.find((pair) => isScalar(pair.key) && pair.key.value === key) };
}

const isBlank = (node: ParsedNode | null): boolean => !node || node.range[0] === node.range[1];
const stringOf = (node: unknown): string => (isScalar(node) && typeof node.value === "string" ? node.value : "");
const itemsOf = (node: ParsedNode | null | undefined): ParsedNode[] =>
  isSeq(node) ? (node.items as ParsedNode[]) : node ? [node] : [];
const afterColon = (text: string, { key }: Setting): number => text.indexOf(":", key.range[1]) + 1;
const indentAt = (text: string, offset: number): string => /^ */.exec(text.slice(startOfLine(text, offset)))![0];

export function listItems(text: string | undefined, key: string): string[] {
  return itemsOf(parse(text ?? "", key).setting?.value).map(stringOf);
}

/** `item` takes the place of one that `isOurs` accepts. */
export function addListItem(text: string | undefined, key: string, item: string, isOurs: Matcher, memo: Memo): string {
  if (text !== undefined && listItems(text, key).includes(item)) return text;
  const { root, setting } = parse(text ?? "", key);
  const edited = insert(text ?? "", root, setting, key, JSON.stringify(item), isOurs, memo);
  // YAML has more spellings than are handled here: tags, anchors, folded text, explicit keys.
  const expected = listItems(text, key).filter((each) => each !== "" && !isOurs(each));
  const parsed = parseDocument(edited);
  const items = parsed.errors.length === 0 ? listItems(edited, key) : [];
  if ([...expected, item].every((each) => items.includes(each))) return edited;
  throw new ConfigProblem(text ?? "", setting?.key.range[0] ?? 0, `"${key}" must be written as a plain list`);
}

function insert(
  text: string,
  root: YAMLMap.Parsed | undefined,
  setting: Setting | undefined,
  key: string,
  quoted: string,
  isOurs: Matcher,
  memo: Memo,
): string {
  if (!setting) {
    memo.delete(key);
    if (root?.flow) return intoFlow(text, root, root.items.at(-1)?.value, `${key}: [${quoted}]`);
    const indent = root ? indentAt(text, root.range[0]) : "";
    const lines = [`${indent}${key}:`, `${indent}  - ${quoted}`];
    const documentEnd = text.search(/^\.\.\.(\s|$)/m);
    if (documentEnd < 0) return appendLines(text, lines);
    return appendLines(text.slice(0, documentEnd), lines) + text.slice(documentEnd);
  }

  const { value } = setting;
  const ours = itemsOf(value).find((node) => isOurs(stringOf(node)));
  if (ours) return splice(text, ours.range[0], ours.range[1], quoted);
  const eol = lineEndOf(text);
  if (isSeq(value)) {
    const last = itemsOf(value).at(-1);
    if (!last) memo.set(key, "");
    if (value.flow) return intoFlow(text, value, last, quoted);
    const at = endOfLine(text, last!.range[1] - 1);
    return splice(text, at, at, `${eol}${indentAt(text, value.range[0])}- ${quoted}`);
  }

  const dash = `${eol}${indentAt(text, setting.key.range[0])}  - `;
  const colon = afterColon(text, setting);
  if (!value || isBlank(value)) {
    memo.set(key, "");
    return splice(text, endOfLine(text, colon), endOfLine(text, colon), dash + quoted);
  }
  // A single value becomes the first item, and the memo keeps what led up to it.
  memo.set(key, text.slice(colon, value.range[0]));
  const end = endOfLine(text, value.range[1] - 1);
  if (isScalar(value) && value.value === null) {
    memo.set(key, text.slice(colon, value.range[1]));
    memo.set(`${key} was null`, "");
    return splice(splice(text, end, end, dash + quoted), colon, value.range[1]);
  }
  const comments = text.slice(colon, value.range[0]).trimEnd();
  return splice(splice(text, end, end, dash + quoted), colon, value.range[0], comments + dash);
}

function intoFlow(text: string, holder: ParsedNode, last: ParsedNode | null | undefined, added: string): string {
  const at = last ? last.range[1] : holder.range[0] + 1;
  return splice(text, at, at, last ? `, ${added}` : added);
}

function outOfFlow(text: string, start: number, end: number): string {
  if (text.endsWith(", ", start)) return splice(text, start - 2, end);
  return splice(text, start, end + /^(\s*, ?)?/.exec(text.slice(end))![0].length);
}

export function removeListItem(text: string | undefined, key: string, isOurs: Matcher, memo: Memo): string | undefined {
  const { root, setting } = parse(text ?? "", key);
  const items = itemsOf(setting?.value);
  const ours = items.find((node) => isOurs(stringOf(node)));
  if (text === undefined || !setting?.value || !ours) return text;
  const [start, end] = ours.range;
  const original = take(memo, key);
  const { value } = setting;

  if (!isSeq(value) || (items.length === 1 && original === undefined)) {
    if (root?.flow) return outOfFlow(text, setting.key.range[0], value.range[1]);
    const rest = removeLines(text, setting.key.range[0], value.range[1] - 1, true);
    return rest.trim() === "" ? undefined : rest;
  }
  if (value.flow) return outOfFlow(text, start, end);
  const rest = removeLines(text, start, end, false);
  const colon = afterColon(text, setting);
  const wasNull = take(memo, `${key} was null`) !== undefined;
  if (wasNull) return items.length === 1 ? splice(rest, colon, colon, original) : rest;
  return original && items.length === 2 && items[1] === ours ? splice(rest, colon, items[0]!.range[0], original) : rest;
}
