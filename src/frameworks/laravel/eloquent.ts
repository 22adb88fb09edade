/** Eloquent: the types of queries, collections and relations, and the scopes and attributes that methods declare. */
import {
  applied,
  instanceOf,
  invoke,
  local,
  memberOf,
  plainText,
  selfOf,
  supplied,
  typeOf,
  union,
} from "../../facts/expr.ts";
import { type Code, type Declaration, type Expr, Flag, Space, UNKNOWN } from "../../facts/facts.ts";
import type { CodeFile, Program, WantedMember } from "../../facts/framework.ts";
import type { Signature } from "../../facts/routing.ts";
import { chainOf, imports, receiverOf, textsOf } from "../kit/calls.ts";
import { madeMember } from "../kit/members.ts";
import { askedMember, methodOf, shortName, spelledClass } from "../kit/php.ts";
import { picking } from "../kit/signatures.ts";
import { forEachExpr } from "./rewriting.ts";

export const LIBRARY = "laravel/library.php";

const MODEL = /^Illuminate\\(Database\\Eloquent\\(Model|Relations\\(Morph)?Pivot)|Foundation\\Auth\\User)$/;
const TO_ONE = /^(hasOne|hasOneThrough|belongsTo|morphOne)$/i;
const TO_MANY = /^(hasMany|hasManyThrough|belongsToMany|morphMany|morphToMany|morphedByMany)$/i;
const GIVES_QUERY =
  /^((or)?[wW]here.*|(or)?([hH]as|[dD]oesntHave)(Morph)?|with.*|orderBy.*|groupBy.*|having.*|select.*|(left|right|cross)?[jJ]oin.*|query|newQuery.*|getQuery|addSelect|distinct|latest(OfMany)?|oldest(OfMany)?|ofMany|inRandomOrder|reorder|limit|take|skip|offset|forPage|when|unless|tap|scopes|onlyTrashed|lockForUpdate|sharedLock|union(All)?|from|on|using|as|clone|state|for|factory)$/;
const GIVES_MODEL =
  /^(find(Or(Fail|New)?)?|first(Or(Fail|New|Create)?|Where)?|sole|(force)?[cC]reate(Quietly|One|OrFirst)?|make(One)?|updateOrCreate|getModel|getRelated|newModelInstance)$/;
const GIVES_MODELS = /^(get|all|findMany|createMany|hydrate|cursor|lazy(ById)?|(simple|cursor)?[pP]aginate)$/;
const GIVES_ITSELF =
  /^(fresh|refresh|replicate|fill|forceFill|load(Missing|Count)?|newInstance|set(Relation|Attribute)|make(Hidden|Visible))$/;
const GIVES_ITEM = /^(get|find|firstOrFail|sole|pop|shift|pull|random)$/;
const GIVES_ITEMS =
  /^(where.*|sort.*|values|all|items|getCollection|take|skip|slice|reverse|shuffle|merge|concat|push|prepend|diff|only|except|load.*|appends|withQueryString|setPath|toBase|collect)$/;
const NAMES_RELATIONS = /^(with(Count|Exists)?|load(Missing|Count)?|(or)?([wW]here)?([hH]as|[dD]oesntHave|Relation))$/;

export function generic(name: string, argument: Expr, program: Program): Expr {
  return instanceOf(applied(program.declaredIn(LIBRARY, name), [argument]));
}

/** What the library calls one of Laravel's classes. */
function standIn(type: Expr | undefined, code: Code): string | undefined {
  const full = spelledClass(type, code);
  if (!/^Illuminate\\(Database\\Eloquent|Support|(Contracts\\)?(Pagination|Database\\Eloquent))\\/.test(full))
    return undefined;
  const name = shortName(full);
  if (/(Collection|Paginator)$/.test(name)) return "Collection";
  return TO_ONE.test(name) || name === "MorphTo"
    ? "ToOne"
    : TO_MANY.test(name)
      ? "ToMany"
      : /^(Builder|Relation)$/.test(name)
        ? "Builder"
        : undefined;
}

/** Gives Laravel's generic types their arguments: those in a comment, or else those of the value. */
export function markGenerics(file: CodeFile): void {
  const { code } = file;
  if (!imports(file, /^Illuminate\\/)) return;
  const inLibrary = (name: string): Expr => supplied("laravel", plainText(UNKNOWN, name));
  forEachExpr(code, (expr) => {
    const name = expr.op === "apply" ? standIn(expr.of, code) : undefined;
    if (!name) return;
    expr.of = inLibrary(name);
    expr.args = [expr.args.at(name === "Collection" ? -1 : 0)!];
  });
  const methods = Map.groupBy(
    code.declarations.filter(({ form }) => form === "function"),
    ({ name }) => name,
  );
  // A `@method` tag would hide the scope that it describes.
  code.declarations = code.declarations.filter(
    ({ key, form, name }) => key !== 0 || form !== "function" || !methods.has(`scope${studly(name)}`),
  );
  for (const member of code.declarations) {
    const { form, name, container, key, type, value, parameters } = member;
    if (form === "function") {
      if (value && standIn(type, code)) member.type = union([typeOf(value), type!]);
      if (container && parameters[0] && /^scope[A-Z]/.test(name))
        parameters[0].type = applied(inLibrary("Builder"), [typeOf(selfOf(container))]);
    } else if (form === "variable" && key === 0) {
      // A `@property` tag would hide the relation that it describes.
      const method = methods.get(name)?.find((other) => other.container === container);
      if (!method || !isRelation(method)) continue;
      member.key = method.key;
      if (standIn(type, code)) member.type = union([typeOf(relatedBy(method)), type!]);
    }
  }
}

function isRelation({ value }: Declaration): boolean {
  const name = (value && chainOf(value)[0]?.of?.name) ?? "";
  return TO_ONE.test(name) || TO_MANY.test(name) || name === "morphTo";
}

function relatedBy(method: Declaration): Expr {
  return memberOf(invoke(local(method)), "__related", Space.variable);
}

/** `first_name` as `FirstName`. */
function studly(name: string): string {
  return name.replace(/(?:^|_)(\w)/g, (_, first: string) => first.toUpperCase());
}

function scopeOf(model: Declaration | undefined, name: string, program: Program): Declaration | undefined {
  const marked = methodOf(model, name, program);
  if (marked?.annotations.some((mark) => (mark.of ?? mark).name === "Scope")) return marked;
  return methodOf(model, `scope${studly(name)}`, program);
}

/** The model that a query is about. */
function modelOf(query: Expr | undefined, program: Program): Declaration | undefined {
  return query && query.op !== "unknown" ? program.classOf(askedMember(query, "__model")) : undefined;
}

export function modelMember(
  { type, name, space }: WantedMember,
  bases: string[],
  program: Program,
): Declaration | undefined {
  // Every call's receiver is asked for the library's own `__model` or `__all`.
  if (name.startsWith("__") || !bases.some((base) => MODEL.test(base))) return undefined;
  const self = selfOf(type);
  if (space === Space.function) {
    if (/^scope[A-Z]|Attribute$/.test(name)) return undefined;
    const query = generic("Builder", typeOf(self), program);
    const scope = methodOf(type, `scope${studly(name)}`, program);
    const value = scope ? query : GIVES_ITSELF.test(name) ? self : queryResult(name, query);
    return value && madeMember("function", name, value, scope);
  }
  const accessor = methodOf(type, `get${studly(name)}Attribute`, program);
  if (accessor) return madeMember("variable", name, invoke(local(accessor)), accessor);
  const method = methodOf(type, name, program) ?? methodOf(type, studly(name).replace(/^./, name[0]!), program);
  if (!method) return undefined;
  const isProperty = method.type?.name === "Attribute" || givesRelation(method, program);
  return isProperty ? madeMember("variable", name, relatedBy(method), method) : undefined;
}

/** Other files do not see the value of a method that declares its type. */
function givesRelation(method: Declaration, program: Program): boolean {
  const result = Object.assign(invoke(local(method)), { file: method.file });
  return isRelation(method) || (method.parameters.length === 0 && modelOf(result, program) !== undefined);
}

export function isModel(type: Expr, program: Program): boolean {
  return program.libraryTypesOf(type).some((base) => MODEL.test(base));
}

/** A route binds a model to the parameter of its name. It passes all else by position. */
export function boundModels(action: Declaration | undefined, program: Program): Signature[] | undefined {
  const pickOf = (one: Declaration) =>
    one.type && isModel(one.type, program) ? { name: one.name.slice(1), isOptional: one.is(Flag.optional) } : undefined;
  return picking(action, pickOf, { takesSnakeCase: true });
}

function queryResult(name: string, query: Expr): Expr | undefined {
  if (GIVES_MODEL.test(name)) return memberOf(query, "__model", Space.variable);
  if (GIVES_MODELS.test(name)) return memberOf(query, "__all", Space.variable);
  return GIVES_QUERY.test(name) ? query : undefined;
}

/** For the methods that the library does not declare one by one. */
export function eloquentResult(call: Expr, program: Program): Expr | undefined {
  const receiver = receiverOf(call);
  const { name } = call.of!;
  if (!receiver || receiver.op === "unknown") return undefined;
  const [related] = call.args;
  if (receiver.op === "self" && related && (TO_ONE.test(name) || TO_MANY.test(name)))
    return generic(TO_ONE.test(name) ? "ToOne" : "ToMany", related, program);
  if (program.holderOf(askedMember(receiver, "__all"))) {
    if (name === "count" && related) return receiver;
    return queryResult(name, receiver) ?? (scopeOf(modelOf(receiver, program), name, program) && receiver);
  }
  const item = askedMember(receiver, "__item");
  const result = GIVES_ITEM.test(name) ? item : GIVES_ITEMS.test(name) ? receiver : undefined;
  return result && program.holderOf(item) && result;
}

/** The scope that a query's method runs. */
export function scopeCalledBy(call: Expr, program: Program): Declaration | undefined {
  const receiver = receiverOf(call);
  // Most calls run a method that the project declares, which is already known.
  if (!receiver || program.functionOf(call.of!)?.key) return undefined;
  return scopeOf(modelOf(receiver, program), call.of!.name, program);
}

/** The scopes and relations that a query names in strings. */
export function methodsNamedBy(call: Expr, program: Program): Declaration[] {
  const { name } = call.of!;
  const receiver = receiverOf(call);
  if (!receiver || (name !== "scopes" && !NAMES_RELATIONS.test(name))) return [];
  const model = modelOf(receiver, program) ?? program.classOf(receiver);
  const args = /^(scopes|with|load)/.test(name) ? call.args : call.args.slice(0, 1);
  const names = args
    .flatMap((arg) => program.itemsOf(arg) ?? [arg])
    .flatMap((item) => (item.op === "named" ? [item.name] : textsOf(item, program)));
  return names.flatMap((written) => {
    if (name === "scopes") return scopeOf(model, written, program) ?? [];
    const method = methodOf(model, /^\w*/.exec(written)![0], program);
    return method && givesRelation(method, program) ? method : [];
  });
}
