/** Lombok: accessors and builders. A use of one is a use of its field. */
import { capitalized, uncapitalized } from "../../base/cases.ts";
import { instanceOf, local, selfOf, spelledName } from "../../facts/expr.ts";
import { Declaration, type Expr, Flag, Space } from "../../facts/facts.ts";
import type { CodeFile, Framework, Program, WantedMember } from "../../facts/framework.ts";
import { imports } from "../kit/calls.ts";
import { attributeOf, attributeTexts, bears, type Mark, markNamed, marksOf } from "../kit/marks.ts";
import { madeMember } from "../kit/members.ts";

const LOMBOK = /^lombok\.(experimental\.)?(Data|Value|Getter|Setter|With|(Super)?Builder|Accessors|Singular)$/;

/** The class that each builder builds. */
const built = new WeakMap<Declaration, Declaration>();

export const lombok: Framework = {
  name: "lombok",
  title: "Lombok",
  covers: ["accessors", "builders"],
  family: "jvm",
  isUsedBy,
  concerns: isUsedBy,

  addedMember(wanted, program) {
    const { type, name, space } = wanted;
    const product = built.get(type);
    if (product) return space & Space.function ? builderMember(type, product, name, program) : undefined;
    const entry = space & Space.function ? accessor(wanted, program) : undefined;
    if (entry || !/builder/i.test(name)) return entry;
    const mark = builderMark(type, program);
    const option = (key: string, usual: string): string => attributeTexts(mark, [key], program)[0] ?? usual;
    if (!mark) return undefined;
    const builder = new Declaration(option("builderClassName", `${type.name}Builder`), "class", Space.type);
    builder.file = type.file;
    built.set(builder, type);
    if (space & Space.type && name === builder.name) return builder;
    const starts = name === option("builderMethodName", "builder") || name === "toBuilder";
    return starts && space & Space.function ? madeMember("function", name, instanceOf(local(builder))) : undefined;
  },
};

function isUsedBy(file: CodeFile): boolean {
  return imports(file, /^lombok\b/);
}

function fieldsOf(type: Declaration, program: Program): Declaration[] {
  return program.membersOf(type).filter(({ form }) => form === "variable");
}

/** It may also stand on a constructor. */
function builderMark(type: Declaration, program: Program): Mark | undefined {
  const makers = program.membersOf(type).filter((member) => member.container === type && member.is(Flag.constructor));
  return [type, ...makers].flatMap((one) => marksOf(one, LOMBOK, program)).find(({ name }) => name.endsWith("Builder"));
}

function builderMember(
  builder: Declaration,
  product: Declaration,
  name: string,
  program: Program,
): Declaration | undefined {
  const mark = builderMark(product, program);
  const option = (key: string): string | undefined => attributeTexts(mark, [key], program)[0];
  if (name === (option("buildMethodName") ?? "build")) return madeMember("function", name, instanceOf(local(product)));
  const prefix = option("setterPrefix") ?? "";
  const wanted = prefix && name.startsWith(prefix) ? uncapitalized(name.slice(prefix.length)) : name;
  const fields = fieldsOf(product, program);
  const isItem = (field: Declaration): boolean => {
    const singular = markNamed("Singular", marksOf(field, LOMBOK, program));
    if (!singular) return false;
    const [given] = attributeTexts(singular, ["value"], program);
    return (
      name === `clear${capitalized(field.name)}` ||
      (given ? given === wanted : field.name.startsWith(wanted.slice(0, -1)))
    );
  };
  const field = fields.find((one) => one.name === wanted) ?? fields.find(isItem);
  return field || mayTakeOthers(product, program)
    ? madeMember("function", name, instanceOf(local(builder)), field)
    : undefined;
}

/** Whether a builder may set more than the fields as they are named: a part of it may be written by hand, for one. */
function mayTakeOthers(product: Declaration, program: Program): boolean {
  const marks = marksOf(product, LOMBOK, program);
  return (
    !marks.some(({ name }) => name.endsWith("Builder")) ||
    attributeOf(markNamed("Accessors", marks), ["prefix"], program).length > 0 ||
    (markNamed("SuperBuilder", marks) !== undefined &&
      product.bases.length > 0 &&
      program.libraryTypesOf(local(product)).length > 0) ||
    program
      .membersOf(product)
      .some((member) => (member.form === "class" ? member.name.endsWith("Builder") : bears(member, /^Builder$/)))
  );
}

function accessor({ type, name }: WantedMember, program: Program): Declaration | undefined {
  const [, verb = "", rest = name] = /^(get|is|set|with)(\P{Ll}.*)/u.exec(name) ?? [];
  const stem = (field: Declaration): string =>
    isBoolean(field) ? field.name.replace(/^is(?=\p{Lu})/u, "") : field.name;
  const field = fieldsOf(type, program).find((one) => (verb ? capitalized(stem(one)) === rest : one.name === name));
  if (!field?.type || !field.container) return undefined;
  const marks = [field, field.container].flatMap((one) => marksOf(one, LOMBOK, program));
  const has = (...names: string[]): boolean => {
    const mark = marks.find((one) => names.includes(one.name));
    return mark !== undefined && spelledName(attributeOf(mark, ["value"], program)[0]) !== "NONE";
  };
  const isOn = (option: string): boolean =>
    program.truthOf(attributeOf(markNamed("Accessors", marks), [option], program)[0]) === true;
  const made = (result: Expr | undefined): Declaration => madeMember("function", name, result, field);
  if (verb === "with") return has("With") ? made(instanceOf(local(field.container))) : undefined;
  if (isOn("fluent") !== (verb === "")) return undefined;
  if (verb === "set") return has("Setter", "Data") ? made(isOn("chain") ? selfOf(type) : undefined) : undefined;
  if (!has("Getter", "Data", "Value") || (verb && (verb === "is") !== isBoolean(field))) return undefined;
  // A fluent name is also the setter's, which gives something else.
  return made(!verb && has("Setter", "Data") ? undefined : instanceOf(field.type));
}

function isBoolean({ type }: Declaration): boolean {
  return spelledName(type) === "boolean";
}
