/**
 * Active Record: finders, associations and columns, and the factories and fixtures that make records in tests.
 *
 * A relation has its model's scopes and class methods, so the model's class stands for it.
 *
 * @module
 */

import { builtin, instanceOf, local, plainText, selfOf, typeOf } from "../../facts/expr.ts";
import { Declaration, ELEMENT, type Expr, Flag, Space, UNKNOWN } from "../../facts/facts.ts";
import type { CodeFile, Program, WantedMember } from "../../facts/framework.ts";
import { callsIn } from "../kit/calls.ts";
import { plural, singular, underscored } from "../kit/inflections.ts";
import { madeMember } from "../kit/members.ts";
import { writtenText } from "../kit/registrations.ts";
import { blockOf } from "./blocks.ts";
import {
  alsoGives,
  asked,
  classesIn,
  classNamed,
  descendsFrom,
  heldBy,
  isBare,
  isSymbol,
  memberIn,
  methodIn,
  optionOf,
  registeredNear,
  registerValue,
} from "./lookup.ts";

const FINDERS =
  /^(find(_by(_\w+)?|_sole_by|_signed|_or_(create|initialize)_by)?|create(_or_find_by)?|build|first(_or_(create|initialize))?|second|third|last|take|sole|sample|detect|(min|max)_by)!?$/;
const QUERIES =
  /^(all|none|unscoped?|(re)?where|not|or|and|missing|associated|merge|(re)?order|reverse_order|in_order_of|limit|offset|(re)?select|distinct|group|having|from|with|joins|left_(outer_)?joins|includes|preload|eager_load|references|lock|readonly|strict_loading|extending|excluding|without|only|except|create_with|load(_async)?|reload|page|per|paginate|find_by_sql|to_a|records|find_each|sort(_by)?|reject|filter|reverse|uniq|compact|shuffle)$/;
/** The hidden member that holds the name of a model's table. */
const TABLE = "<table>";

export const isModel = (type: Declaration, program: Program): boolean =>
  descendsFrom(type, /^(::)?(ActiveRecord::Base|ApplicationRecord)$/, program);

export function modelMember({ type, name, isStatic }: WantedMember, program: Program): Declaration | undefined {
  const record = selfOf(type);
  if (isStatic) {
    if (name === ELEMENT) return madeMember("variable", name, record);
    if (FINDERS.test(name)) return madeMember("function", name, record);
    return QUERIES.test(name) ? madeMember("function", name, typeOf(record)) : undefined;
  }
  if (name === ELEMENT) return undefined;
  if (/^(reload|lock!|presence)$/.test(name)) return madeMember("function", name, record);
  const table = program.textOf(memberIn(type, TABLE, Space.variable));
  const shortened = name.replace(/^saved_change_to_|(_changed\?|_was|_before_last_save|[?=])$/g, "");
  for (const wanted of table ? new Set([name, shortened]) : []) {
    const [column] = registeredNear("rails column", `${table}.${wanted}`, program.pathOf(type), program);
    const isText = wanted === name && /^(string|text)$/.test(column?.value?.name ?? "");
    if (column) return madeMember("function", name, isText ? builtin("String") : undefined, column);
  }
  return undefined;
}

export function markModels(file: CodeFile): void {
  const { code, path } = file;
  for (const member of code.declarations) {
    if (/^(belongs_to|has_\w+)$/.test(member.annotations[0]?.of?.name ?? ""))
      member.value = asked("association", member.name, path, member.annotations[0]!, local(member.container!));
  }
  const renamings = callsIn(file).filter(({ expr }) => expr.of!.name === "table_name=");
  for (const type of classesIn(file)) {
    const given = renamings.find(({ owner }) => owner === type.key)?.expr.args[0];
    if (!given && !/(Record|^Base)$/.test(type.bases.at(-1)?.name ?? "")) continue;
    const table = new Declaration(TABLE, "variable", Space.variable);
    table.container = type;
    table.value = given ?? plainText(UNKNOWN, plural(underscored(type.name).replace(/.*\//, "")));
    code.declarations.push(table);
  }
}

/** `macro` is the call, such as `has_many :loans`, in the body of `owner`. */
export function associated(macro: Expr, owner: Declaration, program: Program): Expr | undefined {
  if (!owner.is(Flag.interface) && !isModel(owner, program)) return undefined;
  const model = targetOf(macro, owner, program);
  return model && (macro.of!.name.endsWith("many") ? local(model) : instanceOf(local(model)));
}

function targetOf(macro: Expr, owner: Declaration, program: Program): Declaration | undefined {
  if (optionOf(macro, "polymorphic")) return undefined;
  const name = writtenText(macro.args[0]) ?? "";
  const stated = optionOf(macro, "class_name") ?? optionOf(macro, "source_type");
  const through = writtenText(optionOf(macro, "through"));
  if (through && !stated) {
    const between = program.classOf(methodIn(owner, through, program)?.value ?? UNKNOWN);
    const source = writtenText(optionOf(macro, "source"));
    const [last] = (source ? [source] : [singular(name), name]).flatMap((as) => methodIn(between, as, program) ?? []);
    return last?.value && program.classOf(last.value);
  }
  const written = stated ? program.textOf(stated) : macro.of!.name.endsWith("many") ? singular(name) : name;
  const nesting = written?.startsWith("::") ? [] : owner.name.split("::");
  for (let depth = nesting.length; written && depth >= 0; depth--) {
    const model = classNamed([...nesting.slice(0, depth), written].join("::"), program.pathOf(owner), program);
    if (model && isModel(model, program)) return model;
  }
  return undefined;
}

/** FactoryBot's definitions, its calls, and a test's fixtures. */
export function markTestRecords(file: CodeFile): void {
  const parents = new Map<Expr, Expr>();
  for (const site of callsIn(file)) {
    const { expr: call } = site;
    const method = call.of!.name;
    const name = isSymbol(call.args[0]) ? writtenText(call.args[0]) : undefined;
    if (!name || !(isBare(call) || call.of!.of?.name === "FactoryBot")) continue;
    if (method === "factory") {
      for (const inner of blockOf(call)) parents.set(inner, call.args[0]!);
      const parent = optionOf(call, "parent") ?? parents.get(call);
      const made = optionOf(call, "class") ?? (parent ? asked("factory", parent.name, file.path) : call.args[0]!);
      registerValue(file.code, "rails factory", name, made);
    } else if (/^((create|build|build_stubbed)(_list|_pair)?)$/.test(method)) {
      const record = asked("factory", name, file.path);
      alsoGives(site, /_(list|pair)$/.test(method) ? asked("factory", name, file.path, record) : record);
    } else if (call.args.length === 1 && method.endsWith("s")) alsoGives(site, asked("fixture", method, file.path));
  }
}

export function madeByFactory(name: string, from: string, program: Program): Expr | undefined {
  const [factory] = registeredNear("rails factory", name, from, program);
  const made = factory && heldBy(factory);
  if (made?.op !== "text") return made?.op === "supplied" ? made : instanceOf(made);
  const type = classNamed(made.name, from, program);
  return type && instanceOf(local(type));
}

export function fixtureOf(table: string, from: string, program: Program): Expr | undefined {
  const type = program.project.endingWith(`fixtures/${table}.yml`)[0] && classNamed(singular(table), from, program);
  return type ? instanceOf(local(type)) : undefined;
}
