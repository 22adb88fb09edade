/** Views: which code renders each, and the instance variables, locals and helpers that it is given. */

import { templateFile, templateNamed } from "../../extract/imports/templates.ts";
import { elementOf, instanceOf, local, memberOf, register, superOf, supplied } from "../../facts/expr.ts";
import { COMPONENT, type Code, Declaration, Expr, Flag, HOLE, Space } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program, WantedMember } from "../../facts/framework.ts";
import { callsIn, receiverOf } from "../kit/calls.ts";
import { plural, underscored } from "../kit/inflections.ts";
import { madeMember } from "../kit/members.ts";
import { writtenText } from "../kit/registrations.ts";
import {
  alsoGives,
  anyOf,
  asked,
  become,
  classKey,
  classNamed,
  copyOf,
  heldBy,
  isBare,
  memberIn,
  methodIn,
  namedAfter,
  optionOf,
  registeredNear,
  registerValue,
  writtenAs,
} from "./lookup.ts";
import { isModel } from "./models.ts";

const VIEW = /(?:^|\/)app\/views\/((?:[^/]+\/)*[^/.]+)[^/]*$/;
const RENDERER = /(?:^|\/)app\/(?:controllers|mailers)\/(.+?)(?:_controller)?\.rb$/;
const HELPER = /(^|\/)app\/helpers\//;
const RENDERS = /^(render(_to_string)?|partial!)$/;
/** Marks a method with the calls in it that render a view whose name its caller may complete. */
const RENDERS_GIVEN = "rails renders";
/** A partial that this many render has no one set of instance variables. */
const MAX_RENDERERS = 40;

/** Such as `stories/_form`. */
const viewName = (path: string): string | undefined => VIEW.exec(path)?.[1];

export function viewAt(controller: Declaration, action: string, program: Program): Declaration | undefined {
  const file = viewFileAt(controller, action, program);
  return file ? program.exportOf(file, COMPONENT) : undefined;
}

export function viewFileAt(controller: Declaration, action: string, program: Program): string | undefined {
  const path = program.pathOf(controller);
  const folder = RENDERER.exec(path)?.[1];
  return folder && action ? templateFile("rails", `${folder}/${action}`, path, program.project) : undefined;
}

/** The view that a call renders by name, and the locals that it passes. */
function rendered(
  call: Expr,
  path: string,
  textOf = writtenText,
): { view: string; locals: [string, Expr][] } | undefined {
  if (!RENDERS.test(call.of!.name)) return undefined;
  const controller = RENDERER.exec(path)?.[1];
  const first = call.args[0]?.op === "named" ? undefined : textOf(call.args[0]);
  const partial =
    textOf(optionOf(call, "partial")) ?? (controller ? undefined : (first ?? textOf(optionOf(call, "layout"))));
  const name = partial ?? first ?? textOf(optionOf(call, "template") ?? optionOf(call, "action"));
  if (!name) return undefined;
  const [, written, base = ""] = /^\/?(?:(.*)\/)?([^.]*)/.exec(name)!;
  const folder = written ?? controller ?? viewName(path)?.replace(/\/?[^/]*$/, "");
  const entries = (first && partial ? call : optionOf(call, "locals"))?.args ?? [];
  const locals = entries.flatMap(({ op, name, of }): [string, Expr][] => (op === "named" && name ? [[name, of!]] : []));
  const collection = optionOf(call, "collection");
  const object = collection ? elementOf(collection) : optionOf(call, "object");
  if (object) locals.push([writtenText(optionOf(call, "as")) ?? base, object]);
  return { view: `${folder}/${partial ? "_" : ""}${base}`, locals };
}

/** A name with a part that is filled in, as `"icons/#{name}"` has. */
const builtText = (value: Expr | undefined): string | undefined => (value?.op === "text" ? value.name : undefined);

/** The views that a call names by the arguments which it gives to one of the project's methods. */
function renderedThrough(call: Expr, program: Program): string[] {
  const isNamed = call.op === "call" && call.args.some((arg) => (arg.op === "named" ? arg.of! : arg).op === "text");
  const helper = isNamed ? program.functionOf(call.of!) : undefined;
  return (helper?.annotations ?? []).flatMap(({ op, name, args }) => {
    if (op !== "supplied" || name !== RENDERS_GIVEN) return [];
    const inner = program.inCall(call, helper!, args[0]!);
    const view = rendered(inner, program.pathOf(helper!), (value) => program.textOf(value))?.view;
    return view && !view.includes(HOLE) ? view : [];
  });
}

export function registerRendering(file: CodeFile): void {
  const { code, path } = file;
  const declarations = [...code.declarations];
  const byKey = new Map(declarations.filter(({ key }) => key).map((item) => [item.key, item]));
  const whole = declarations.find(({ name }) => name === COMPONENT);
  for (const { expr: call, owner } of callsIn(file)) {
    const around = byKey.get(owner);
    for (const name of call.of!.name === "helper_method" && around
      ? call.args.flatMap((arg) => writtenText(arg) ?? [])
      : [])
      register(code, "rails helper", name, local(around!));
    const { view, locals = [] } = rendered(call, path) ?? {};
    if (!view && around?.form === "function" && around.parameters.length > 0 && rendered(call, path, builtText)) {
      around.annotations = [...around.annotations, supplied(RENDERS_GIVEN, call)];
      register(code, RENDERS_GIVEN, "", local(around));
    }
    const renderer = whole ?? around;
    if (view && renderer) register(code, "rails renderer", view, local(renderer));
    for (const [name, value] of locals) registerValue(code, "rails local", `${view} ${name}`, value);
  }
  let action: Declaration | undefined;
  for (const member of declarations.filter(({ container }) => container?.form === "class")) {
    if (member.form === "function") {
      action = member;
      if (HELPER.test(path) && member.container!.name.endsWith("Helper") && !member.is(Flag.static))
        register(code, "rails helper", member.name, local(member.container!));
    } else if (action && member.name.startsWith("@") && RENDERER.test(path))
      register(code, "rails assigned", assignment(action, member.name), local(member));
  }
}

const assignment = (action: Declaration, name: string): string => `${action.container?.name}#${action.name} ${name}`;

/** `helpers.price` in a controller, and `helper.price` in a spec. */
export function markHelperCalls(file: CodeFile): void {
  for (const { expr: call } of callsIn(file)) {
    const receiver = receiverOf(call);
    if (receiver?.op === "call" && receiver.of!.op !== "local" && /^(helpers?|view_context)$/.test(receiver.of!.name))
      call.of!.of = anyOf([receiver, asked("helper", call.of!.name, file.path)]);
  }
}

export function markViews(file: CodeFile): void {
  const { code, path } = file;
  if (RENDERER.test(path)) inheritVariables(code);
  const isView = VIEW.test(path);
  if (!isView && !HELPER.test(path)) return;
  for (const site of callsIn(file)) {
    const call = site.expr;
    const { name } = call.of!;
    const last = call.of!.op === "implicit" ? call.of!.of! : call.of!;
    if (isBare(call) && last.op === "module") {
      const helper = new Expr("implicit", copyOf(last), name, Space.function);
      helper.args = [asked("helper", name, path)];
      become(last, helper);
      if (isView && call.args.length === 0) alsoGives(site, asked("local", name, path));
    }
    const receiver = isView ? receiverOf(site.expr) : undefined;
    const variable = receiver && variableNamedBy(writtenAs(receiver));
    if (variable) call.of!.of = Object.assign(asked("receiver", variable, path, receiver), { of: receiver });
  }
  if (!isView) return;
  code.sites = code.sites.filter(({ expr }) => {
    const isAssigned = expr.op === "member" && expr.name.startsWith("@");
    if (isAssigned) become(expr, asked("assigned", expr.name, path));
    return !isAssigned;
  });
}

function variableNamedBy(value: Expr): string | undefined {
  if (value.op === "local") return value.declarations[0]!.name;
  if (value.op === "member") return value.name;
  return isBare(value) && value.args.length === 0 ? value.of!.name : undefined;
}

/** A view is given values from many places, so one that may be of several classes proves nothing by itself. */
export function oneOf(value: Expr, variable: string, program: Program): Expr | undefined {
  const types = program.classesOf(value);
  return types.length > 1 ? namedAfter(variable, types) : value;
}

/** A base's filters have run before an action assigns a variable. */
function inheritVariables(code: Code): void {
  const variables = code.declarations.filter(({ name, container }) => name[0] === "@" && container?.form === "class");
  for (const { name, container } of new Map(variables.map((item) => [item.name, item])).values()) {
    const inherited = new Declaration(name, "variable", Space.variable);
    inherited.container = container;
    inherited.value = memberOf(superOf(container), name, Space.variable);
    code.declarations.push(inherited);
  }
}

/** Helpers and controllers' concerns see what every controller assigns. */
export function sharedVariable({ type, name }: WantedMember, program: Program): Declaration | undefined {
  const path = program.pathOf(type);
  const base =
    /(^|\/)app\/(helpers|controllers\/concerns)\//.test(path) && classNamed("ApplicationController", path, program);
  return base ? madeMember("variable", name, memberIn(base, name, Space.variable)) : undefined;
}

/** The controller or the mailer whose folder a view is in. */
function ownerOf(path: string, program: Program): Declaration | undefined {
  const folder = viewName(path)?.replace(/\/?[^/]*$/, "") ?? "";
  const own = classNamed(`${folder}_controller`, path, program);
  return own ?? (folder.endsWith("mailer") ? classNamed(folder, path, program) : undefined);
}

/** What the actions that lead to a view assign; else whatever their controllers do. */
export function assignedFor(path: string, name: string, program: Program): Expr {
  const values = new Map<Declaration, Expr>();
  const views = new Set([path]);
  const take = (type: Declaration | undefined, action?: Declaration): void => {
    const own = action ? registeredNear("rails assigned", assignment(action, name), path, program) : [];
    for (const variable of own) values.set(variable, local(variable));
    if (type && own.length === 0) values.set(type, memberIn(type, name, Space.variable));
  };
  for (const view of views) {
    if (views.size > MAX_RENDERERS) break;
    const renderers = registeredNear("rails renderer", viewName(view) ?? "", view, program);
    const owner = ownerOf(view, program);
    const action = methodIn(owner, viewName(view)?.replace(/.*\//, "") ?? "", program);
    if (action || renderers.length === 0) take(owner ?? classNamed("ApplicationController", view, program), action);
    for (const renderer of renderers) {
      if (renderer.name === COMPONENT) views.add(program.pathOf(renderer));
      else take(renderer.container, renderer);
    }
  }
  return anyOf([...values.values()]);
}

function passedTo(path: string, name: string, program: Program): Expr[] {
  return registeredNear("rails local", `${viewName(path)} ${name}`, path, program, MAX_RENDERERS).map(heldBy);
}

/** `render record` gives `records/_record` a local of that name. */
export function localOf(path: string, name: string, program: Program): Expr {
  const view = viewName(path) ?? "";
  const tail = `${plural(name)}/_${name}`;
  const model = `/${view}`.endsWith(`/${tail}`)
    ? classNamed(view.slice(0, -tail.length) + name, path, program)
    : undefined;
  const passed = passedTo(path, name, program).slice(0, MAX_RENDERERS);
  return anyOf(model && isModel(model, program) ? [...passed, instanceOf(local(model))] : passed);
}

/** An instance of what has the helper. A controller's comes first, and then the module that Rails includes last. */
export function helperHolder(path: string, name: string, program: Program): Expr | undefined {
  if (passedTo(path, name, program).length > 0) return undefined;
  const holders = registeredNear("rails helper", name, path, program);
  const [exposed, other] = holders.filter((holder) => !HELPER.test(program.pathOf(holder)));
  const owner = exposed && ownerOf(path, program);
  const holder = exposed
    ? methodIn(owner, name, program)
      ? owner
      : other
        ? undefined
        : exposed
    : (holders.toSorted((a, b) => (classKey(a.name) < classKey(b.name) ? -1 : 1)).at(-1) ??
      classNamed("ApplicationHelper", path, program));
  return holder && instanceOf(local(holder));
}

/** A view's own partials are linked as it is extracted, if it names them. */
export function renderedViews(file: CodeFile, program: Program): ImplicitUse[] {
  const { code, path } = file;
  const uses: ImplicitUse[] = [];
  const helpers = program.shared(RENDERS_GIVEN, (all) => all.registeredAs(RENDERS_GIVEN, "").map(({ name }) => name));
  const add = (owner: number, line: number, view: string | undefined): void => {
    const target = view && templateNamed("rails", view, path, program);
    if (target) uses.push({ owner, line, target, role: "use" });
  };
  for (const { expr: call, owner, line } of callsIn(file)) {
    const [first] = call.args;
    if (call.of!.name === "layout" && RENDERER.test(path)) add(owner, line, `layouts/${writtenText(first)}`);
    for (const view of helpers.includes(call.of!.name) ? renderedThrough(call, program) : []) add(owner, line, view);
    if (!RENDERS.test(call.of!.name)) continue;
    if (!VIEW.test(path)) add(owner, line, rendered(call, path)?.view);
    const model = first && first.op !== "named" && writtenAs(first).op !== "text" ? program.classOf(first) : undefined;
    if (model && isModel(model, program))
      add(
        owner,
        line,
        underscored(model.name).replace(/[^/]+$/, (name) => `${plural(name)}/_${name}`),
      );
  }
  const folder = RENDERER.exec(path)?.[1];
  for (const { form, visibility, key, line, name, container } of folder ? code.declarations : [])
    if (form === "function" && visibility === "public" && container && key) add(key, line, `${folder}/${name}`);
  return uses;
}
