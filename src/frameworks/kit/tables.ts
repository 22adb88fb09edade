/** Unrolls a loop that adds a route, or mounts a router, for each row of a table that is written out. */
import { literalIn, plainText } from "../../facts/expr.ts";
import { Expr, type Site, UNKNOWN } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { calleeOf, callsIn, nameOf, receiverOf } from "./calls.ts";

/** A loop's variable, or a part of it. */
interface Cell {
  table: Expr;
  read(row: Expr): Expr | undefined;
}

const MAX_DEPTH = 5;

/** A site for each row, with the row's cells in its arguments; or the site itself if it reads no row. */
export function unrolled(site: Site, file: CodeFile, program: Program): Site[] {
  return callsPerRow(site.expr, file, program).map((expr) => (expr === site.expr ? site : { ...site, expr }));
}

/** A file's calls, with those of some names unrolled. */
export function unrolledCalls(file: CodeFile, names: RegExp, program: Program): Site[] {
  return callsIn(file).flatMap((site) => (names.test(calleeOf(site.expr).name) ? unrolled(site, file, program) : site));
}

export function callsPerRow(call: Expr, file: CodeFile, program: Program): Expr[] {
  let table: Expr | undefined;
  /** Without a row, it only finds the table. What reads no cell is given back as it is. */
  const filled = (value: Expr, row: Expr | undefined, depth: number): Expr => {
    const cell = cellIn(value, file, program);
    table ??= cell?.table;
    if (cell) return row && cell.table === table ? (cell.read(row) ?? UNKNOWN) : value;
    const held = heldBy(value);
    const whole = literalIn(value) ?? (held && literalIn(held)) ?? value;
    // A copy of a method's call would be another router than the one that has the routes.
    const isOpen = /^(text|list|tuple|named)$/.test(whole.op) || (whole.op === "call" && !receiverOf(whole));
    if (depth > MAX_DEPTH || (depth > 0 && !isOpen)) return value;
    const parts = whole.op === "named" ? [whole.of!] : whole.args;
    const own = parts.map((part) => filled(part, row, depth + 1));
    if (own.every((part, at) => part === parts[at])) return value;
    return Object.assign(new Expr(whole.op), whole, whole.op === "named" ? { of: own[0] } : { args: own });
  };
  filled(call, undefined, 0);
  const rows = table && program.itemsOf(mapBehind(table) ?? table);
  return rows?.length ? rows.map((row) => filled(call, row, 0)) : [call];
}

/** For `map.items()` and `Object.entries(map)`. */
function mapBehind(table: Expr): Expr | undefined {
  return table.op === "call" && /^(items|entries)$/.test(nameOf(calleeOf(table)))
    ? (table.args[0] ?? receiverOf(table))
    : undefined;
}

function heldBy({ op, declarations: [variable] }: Expr): Expr | undefined {
  return op === "local" && variable!.form === "variable" && !variable!.key ? variable!.value : undefined;
}

function cellIn(value: Expr, file: CodeFile, program: Program, depth = 0): Cell | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const { op, of, name, position, args, declarations } = value;
  if (op === "element") return { table: of!, read: (row) => row };
  if (op === "member" || op === "index") {
    const outer = cellIn(of!, file, program, depth + 1);
    const partOf = (row: Expr): Expr | undefined => {
      if (op === "member" || position < 0) return program.entryOf(row, name || (program.textOf(args[0]) ?? ""));
      if (row.op === "named") return position > 0 ? row.of : (row.args[0] ?? plainText(UNKNOWN, row.name));
      // Go's `range` gives pairs.
      if (of!.op === "element" && file.path.endsWith(".go")) return position > 0 ? row : undefined;
      return program.itemsOf(row)?.[position];
    };
    return outer && { table: outer.table, read: (row) => partOf(outer.read(row) ?? UNKNOWN) };
  }
  if (op !== "local" || declarations[0]!.form !== "variable" || declarations[0]!.key) return undefined;
  const table = program.once("rows of forEach", () => visitedTables(file)).get(declarations[0]);
  const held = heldBy(value);
  return table ? { table, read: (row) => row } : held && cellIn(held, file, program, depth + 1);
}

/** What each callback of `forEach` goes through, by its first parameter. */
function visitedTables(file: CodeFile): Map<unknown, Expr | undefined> {
  const loops = callsIn(file).filter(({ expr }) => calleeOf(expr).name === "forEach");
  return new Map(loops.map(({ expr }) => [expr.args[0]?.declarations[0]?.parameters[0], receiverOf(expr)]));
}
