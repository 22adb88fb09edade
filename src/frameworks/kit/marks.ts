/** Reads the annotations of Java and Kotlin, where a project's own annotation stands for those that it bears. */
import { spelledName } from "../../facts/expr.ts";
import { type Declaration, type Expr, Flag, HOLE } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import { partsOf } from "./controllers.ts";

export interface Mark {
  /** Without its package. */
  name: string;
  args: Expr[];
}

const MAX_NESTING = 3;

/** Those whose full names match `library`. */
export function marksOf({ annotations }: Declaration, library: RegExp, program: Program, depth = 0): Mark[] {
  return annotations.flatMap((annotation) => {
    const { name, args } = partsOf(annotation);
    const full = program.possibleNames(name).find((one) => library.test(one));
    if (full) return { name: full.slice(full.lastIndexOf(".") + 1), args };
    const own = depth < MAX_NESTING ? program.classOf(name) : undefined;
    const borne = own ? marksOf(own, library, program, depth + 1) : [];
    return borne.map((mark) => ({ name: mark.name, args: [...args, ...mark.args] }));
  });
}

export function markNamed(name: string, marks: Mark[]): Mark | undefined {
  return marks.find((mark) => mark.name === name);
}

/** What the first of these attributes holds, as a list. `value` may be written without its name. */
export function attributeOf(mark: Mark | undefined, names: string[], program: Program): Expr[] {
  const args = mark?.args ?? [];
  for (const name of names) {
    const named = args.find((arg) => arg.op === "named" && arg.name === name);
    const given = named ? [named.of!] : name === "value" ? args.filter(({ op }) => op !== "named") : [];
    const items = given.flatMap((value) => program.itemsOf(value.op === "spread" ? value.of : value) ?? value);
    if (items.length > 0) return items;
  }
  return [];
}

/** The same as texts, of which one that is not known is a `HOLE`. */
export function attributeTexts(mark: Mark | undefined, names: string[], program: Program): string[] {
  return attributeOf(mark, names, program).map((item) => program.textOf(item) ?? HOLE);
}

export function isConcrete(type: Declaration): boolean {
  return !type.is(Flag.interface | Flag.abstract);
}

export function bears({ annotations }: Declaration, spelled: RegExp): boolean {
  return annotations.some((annotation) => spelled.test(spelledName(annotation)));
}

/** Whether a field or a parameter may go without what `mark` asks for. */
export function isWaived(point: Declaration, mark: Mark | undefined, program: Program): boolean {
  const [required] = attributeOf(mark, ["required"], program);
  return point.is(Flag.optional) || bears(point, /^Nullable$/) || (!!required && program.truthOf(required) !== true);
}
