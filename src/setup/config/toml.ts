/**
 * Sets and removes one table of a TOML file, however it is spelt: with headers, with dotted keys or inline.
 *
 * @module
 */
import { isDeepStrictEqual } from "node:util";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { appendLines, ConfigProblem, isRecord, lineEndOf, removeLines, splice } from "./text.ts";

type Table = Record<string, unknown>;
type Part = AST.TOMLTable | AST.TOMLKeyValue;

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new ConfigProblem(text, error.index, `this is not valid TOML (${error.message})`);
  }
}

export function readToml(text: string): Table {
  return getStaticTOMLValue(parse(text));
}

/** Every header and pair, with its full key. */
function partsOf(text: string): { keys: string[]; part: Part }[] {
  const visit = (part: Part, prefix: string[]): { keys: string[]; part: Part }[] => {
    const keys = [...prefix, ...getStaticTOMLValue(part.key)];
    const holder = part.type === "TOMLTable" ? part : part.value;
    const inner = "body" in holder ? holder.body : [];
    return [{ keys, part }, ...inner.flatMap((pair) => visit(pair, keys))];
  };
  return parse(text).body[0].body.flatMap((part) => visit(part, []));
}

export function setTable(text: string | undefined, parent: string, name: string, table: Table): string {
  const siblings = readToml(text ?? "")[parent];
  if (text !== undefined && isRecord(siblings) && isDeepStrictEqual(siblings[name], table)) return text;
  const lines = [`[${key(parent)}.${key(name)}]`, ...pairs(table)];
  const ours = partsOf(text ?? "").filter(({ keys }) => keys[0] === parent && keys[1] === name);
  const first = ours[0]?.part;
  if (
    text &&
    first?.type === "TOMLTable" &&
    ours.every(({ part }) => part === first || part.range[1] <= first.range[1])
  ) {
    return splice(text, ...first.range, lines.join(lineEndOf(text)));
  }

  const rest = removeTable(text, parent, name) ?? "";
  const holder = partsOf(rest).find(({ keys }) => keys.length === 1 && keys[0] === parent)?.part;
  if (holder && !isRecord(siblings)) throw new ConfigProblem(rest, holder.range[0], `"${parent}" must be a table`);
  if (holder?.type !== "TOMLKeyValue" || holder.value.type !== "TOMLInlineTable") return appendLines(rest, lines);
  // No header can add to an inline table.
  const last = holder.value.body.at(-1);
  const at = last ? last.range[1] : holder.value.range[0] + 1;
  return splice(rest, at, at, `${last ? ", " : ""}${pairs({ [name]: table })[0]}`);
}

export function removeTable(text: string | undefined, parent: string, name: string): string | undefined {
  const part = partsOf(text ?? "").find(({ keys }) => keys[0] === parent && keys[1] === name)?.part;
  if (text === undefined || !part) return text;
  const rest = removePart(text, part);
  return rest.trim() === "" ? undefined : removeTable(rest, parent, name);
}

function removePart(text: string, part: Part): string {
  const [start, end] = part.range;
  if (part.type === "TOMLTable" || part.parent.type !== "TOMLInlineTable") {
    return removeLines(text, start, end, part.type === "TOMLTable");
  }
  const previous = part.parent.body[part.parent.body.indexOf(part) - 1];
  if (previous && /^\s*,\s*$/.test(text.slice(previous.range[1], start))) return splice(text, previous.range[1], end);
  return splice(text, start, end + /^(\s*, ?)?/.exec(text.slice(end))![0].length);
}

function key(name: string): string {
  return /^[\w-]+$/.test(name) ? name : value(name);
}

function pairs(table: Table): string[] {
  return Object.entries(table).map(([name, item]) => `${key(name)} = ${value(item)}`);
}

function value(item: unknown): string {
  if (Array.isArray(item)) return `[${item.map(value).join(", ")}]`;
  if (item instanceof Date) return item.toISOString();
  if (isRecord(item)) return `{ ${pairs(item).join(", ")} }`;
  // JSON's escapes are all valid in TOML, which also forbids a bare DEL.
  return typeof item === "string" ? JSON.stringify(item).replaceAll("\x7f", "\\u007f") : String(item);
}
