/** The types that Django gives: managers, query sets, both ends of a relation, and the objects of views and forms. */
import {
  applied,
  builtin,
  elementOf,
  instanceOf,
  invoke,
  local,
  memberOf,
  register,
  selfOf,
  supplied,
  typeOf,
  union,
} from "../../facts/expr.ts";
import { type Declaration, type Expr, UNKNOWN } from "../../facts/facts.ts";
import type { CodeFile, Program, WantedMember } from "../../facts/framework.ts";
import { argumentOf, calleeOf, nameOf, receiverOf } from "../kit/calls.ts";
import { derivesFrom, memberNamed } from "../kit/decorators.ts";
import { madeMember } from "../kit/members.ts";
import { writtenText } from "../kit/registrations.ts";
import { classIn } from "../kit/values.ts";

export const LIBRARY = "django/library.pyi";
export const MODEL =
  /^(django\.(contrib\.gis\.)?db\.models\.(base\.)?Model|django\.contrib\.auth\.(models|base_user)\.\w*User|(django_extensions|model_utils|mptt|polymorphic)\..*Model)$/;
const MANAGER = /^django\..*(Manager|QuerySet)$/;
const RELATION = /(ForeignKey|OneToOneField|ManyToManyField)$/;
const MAKES_MANAGER = /Manager$|^(as_manager|from_queryset)$/;
const Registry = { model: "django model", relation: "django relation", manager: "django manager", user: "django user" };

/** Makes models known by their names, and relations by the names of their other ends. */
export function markModels({ code }: CodeFile): void {
  for (const item of [...code.declarations]) {
    const { container, value } = item;
    if (item.form === "class" && item.bases.length > 0 && !container)
      register(code, Registry.model, item.name, local(item));
    if (item.form !== "variable" || !container || value?.op !== "call" || item.type) continue;
    const maker = calleeOf(value).op === "call" ? calleeOf(calleeOf(value)) : calleeOf(value);
    const name = nameOf(maker);
    if (RELATION.test(name)) {
      const own = container.name.toLowerCase();
      const given = writtenText(argumentOf(value, -1, "related_name"))?.replace("%(class)s", own);
      register(code, Registry.relation, given ?? (name.endsWith("OneToOneField") ? own : `${own}_set`), local(item));
    } else if (
      MAKES_MANAGER.test(name) ||
      maker.declarations[0]?.bases.some((base) => MAKES_MANAGER.test(nameOf(base))) ||
      item.name === "objects"
    ) {
      for (const part of [maker.of ?? maker, maker, calleeOf(value).args[0] ?? maker])
        if (/^[A-Z]/.test(nameOf(part))) register(code, Registry.manager, nameOf(part), local(item));
    } else continue;
    item.value = supplied("django", value, local(container));
  }
}

export function markUserModel({ code }: CodeFile): void {
  const setting = code.declarations.find(({ name }) => name === "AUTH_USER_MODEL");
  if (setting) register(code, Registry.user, "", local(setting));
}

/** A request is seldom given a type, and the library's says nothing of its `user`. */
export function markUsers({ code }: CodeFile): void {
  const isUser = (value: Expr | undefined): boolean =>
    value?.op === "member" && value.name === "user" && nameOf(value.of!) === "request";
  for (const { expr } of code.sites) {
    const member = expr.op === "call" ? expr.of! : expr;
    const { op, of } = member;
    if (op === "member" && (isUser(of) || (of!.op === "local" && isUser(of!.declarations[0]!.value))))
      member.of = union([of!, supplied("django")]);
  }
}

/** What a relation, a manager or a request's user holds. */
export function fieldValue({ args: [call, holder] }: Expr, program: Program): Expr {
  if (!holder) {
    const user = userModel(program);
    return user ? instanceOf(local(user)) : UNKNOWN;
  }
  const owner = holder.declarations[0]!;
  const name = nameOf(calleeOf(call!));
  if (!RELATION.test(name)) {
    if (!derivesFrom(owner, MODEL, program)) return call!;
    const { manager, querySet } = managerParts(call!);
    return union([manager, querySetOf(typeOf(selfOf(owner)), querySet, program), instanceOf(querySet)]);
  }
  const target = targetOf(call!, owner, program);
  if (!target) return UNKNOWN;
  return name.endsWith("ManyToManyField") ? managerOf(target, program) : instanceOf(local(target));
}

export function addedMember({ type, name, isStatic }: WantedMember, program: Program): Declaration | undefined {
  const bases = type.bases.length > 0 ? program.libraryTypesOf(local(type)) : [];
  const is = (pattern: RegExp): boolean => bases.some((base) => pattern.test(base));
  if (is(MODEL)) {
    if (/^(objects|_default_manager|_base_manager)$/.test(name))
      return madeMember("variable", name, querySetOf(typeOf(selfOf(type)), undefined, program));
    return isStatic ? undefined : otherEnd(type, name, program);
  }
  const value = is(MANAGER)
    ? managerMember(type, name, program)
    : is(/^(django|rest_framework)\./)
      ? servedObject(type, name, program)
      : undefined;
  return value && madeMember("variable", name, value);
}

export function resultOf(name: string, call: Expr, program: Program): Expr | undefined {
  if (!/^(django|rest_framework)\./.test(name)) return undefined;
  const called = name.slice(name.lastIndexOf(".") + 1);
  const [first, second] = call.args;
  if (first && /^a?get_(object|list)_or_404$/.test(called)) {
    const model = program.classOf(first);
    const one = model && derivesFrom(model, MODEL, program) ? instanceOf(first) : elementOf(first);
    return called.includes("list") ? instanceOf(builtin("list", typeOf(one))) : one;
  }
  const label = called === "get_model" ? [first, second].flatMap((part) => program.textOf(part) ?? []).join(".") : "";
  const model = called === "get_user_model" ? userModel(program) : label ? modelNamed(label, "", program) : undefined;
  return model && local(model);
}

function querySetOf(model: Expr, own: Expr | undefined, program: Program): Expr {
  return instanceOf(applied(program.declaredIn(LIBRARY, "QuerySet"), [model, own ?? UNKNOWN]));
}

/** The end of a relation that gives many objects derives from the model's own manager. */
function managerOf(model: Declaration, program: Program): Expr {
  const own = memberNamed(model, "objects", program);
  return own?.value?.op === "supplied"
    ? memberOf(local(model), "objects")
    : querySetOf(local(model), undefined, program);
}

/** For `Manager()`, `QuerySet.as_manager()` and `Manager.from_queryset(QuerySet)()`. */
function managerParts(call: Expr): { manager: Expr; querySet?: Expr | undefined } {
  const callee = calleeOf(call);
  if (callee.op === "call") return { manager: instanceOf(receiverOf(callee)), querySet: callee.args[0] };
  return callee.name === "as_manager" ? { manager: UNKNOWN, querySet: callee.of } : { manager: call };
}

/** Inside a manager or a query set, the model is known if only one uses it. */
function managerMember(type: Declaration, name: string, program: Program): Expr | undefined {
  const owners = program.registeredAs(Registry.manager, type.name).flatMap(({ container, value }) => {
    const { manager, querySet } = managerParts(value!.args[0]!);
    return [manager, querySet].some((part) => part && program.classOf(part) === type) ? container! : [];
  });
  const [model, other] = new Set(owners);
  const isQuerySet = derivesFrom(type, /QuerySet$/, program);
  const known = querySetOf(model && !other ? local(model) : UNKNOWN, isQuerySet ? local(type) : undefined, program);
  // Asking for a name that the library lacks would make it seem declared.
  return program.definitionOf(memberOf(known, name)) ? memberOf(known, name) : undefined;
}

function otherEnd(model: Declaration, name: string, program: Program): Declaration | undefined {
  const fields = program.registeredAs(Registry.relation, name).filter(({ value, container }) => {
    const target = targetOf(value!.args[0]!, container!, program);
    return target === model || (target && program.lineageOf(model).includes(target));
  });
  const [field, other] = fields;
  if (!field || other) return undefined;
  const isOne = nameOf(calleeOf(field.value!.args[0]!)).endsWith("OneToOneField");
  return madeMember(
    "variable",
    name,
    isOne ? instanceOf(local(field.container!)) : managerOf(field.container!, program),
    field,
  );
}

/** What a view, a form or a serializer holds of the model that it names. */
function servedObject(type: Declaration, name: string, program: Program): Expr | undefined {
  if (!/^(object|instance|get_object|save|get_queryset|object_list|get_serializer|get_form)$/.test(name))
    return undefined;
  const returning = (value: Expr): Expr => {
    const method = madeMember("function", name, value);
    method.file = type.file;
    return local(method);
  };
  if (/^get_(serializer|form)$/.test(name)) {
    const made = classIn(memberNamed(type, `${name.slice(4)}_class`, program), program);
    return made && !memberNamed(type, `${name}_class`, program) ? returning(instanceOf(local(made))) : undefined;
  }
  const query = memberNamed(type, "queryset", program);
  const model =
    classIn(memberNamed(memberNamed(type, "Meta", program) ?? type, "model", program), program) ??
    (query && program.classOf(elementOf(local(query)))) ??
    (name === "get_object" ? program.classOf(elementOf(invoke(memberOf(selfOf(type), "get_queryset")))) : undefined);
  if (!model) return undefined;
  const value = /queryset|list/.test(name) ? managerOf(model, program) : instanceOf(local(model));
  return /^(get_|save)/.test(name) ? returning(value) : value;
}

function targetOf(relation: Expr, owner: Declaration, program: Program): Declaration | undefined {
  const given = argumentOf(relation, 0, "to");
  return program.textOf(given) === "self" ? owner : given && modelFor(given, program.pathOf(owner), program);
}

/** A model is given as its class, by its label, or as the setting that names the model of users. */
export function modelFor(given: Expr, from: string, program: Program): Declaration | undefined {
  if (given.name === "AUTH_USER_MODEL") return userModel(program);
  const label = program.textOf(given);
  return label === undefined ? program.classOf(given) : modelNamed(label, from, program);
}

function userModel(program: Program): Declaration | undefined {
  const [label, other] = new Set(program.registeredAs(Registry.user, "").map(({ value }) => program.textOf(value)));
  return label && !other ? modelNamed(label, "", program) : undefined;
}

/** `shop.Book`, or `Book` in the application that `from` is in. */
function modelNamed(label: string, from: string, program: Program): Declaration | undefined {
  const [name = "", application = /([^/]*)\/models\b/.exec(from)?.[1]] = label.split(".").reverse();
  const models = program.registeredAs(Registry.model, name).filter((type) => derivesFrom(type, MODEL, program));
  const inside = models.filter((type) => `/${program.pathOf(type)}`.includes(`/${application}/`));
  // An application's label need not be its folder's name, but Django's own are none of the project's.
  const [only, other] = inside.length > 0 || /^(auth|sites|contenttypes)$/.test(application ?? "") ? inside : models;
  return other ? undefined : only;
}
