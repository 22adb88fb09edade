/**
 * Components that are written as an object of options, as Vue's are. They and their mixins may stand in any script.
 *
 * An instance has no members of its own but for listed names: the sections, and then the mixins, are its bases.
 *
 * @module
 */
import type { Extractor } from "../../src/extract/extractor.ts";
import type { Node } from "../../src/extract/node.ts";
import { invoke, literalIn, local, memberOf, register, registered, typeOf } from "../../src/facts/expr.ts";
import { Declaration, type Expr, Flag, PROPS, Space, UNKNOWN } from "../../src/facts/facts.ts";
import { isFunction, propertyName, unwrap } from "./functions.ts";
import { declareProps, listed } from "./props.ts";
import { loadedBy } from "./wrappers.ts";

/** The registry of the components and directives that every template can use, by `tagName`. */
export const TAGS = "tag";
/** The registry of the names that every script can use without importing them. */
export const GLOBALS = "global";
/** The registry of what components provide to those below them, by its key. */
const PROVIDED = "provided";

export interface Component {
  /** What `this` is. */
  instance: Declaration;
  /** Holds the components and directives that it registers for its own template. */
  tags: Declaration;
  /** The parts of its `PROPS`. */
  props: Expr[];
}

/** An object literal that is a component's options, or a section of them. */
export interface Part {
  component: Component;
  /** The section's key, or empty for the options themselves. */
  section: string;
}

const DEFINERS =
  /^(define(Nuxt)?Component|defineOptions|create(SSR)?App|Vue(\.(extend|component|mixin|createApp))?|app\.(component|mixin))$/;
const ROOTS = /^((Vue\.)?create(SSR)?App)$/;
const HOOKS =
  /^(data|setup|provide|render|head|fetch|asyncData|metaInfo|errorCaptured|(de)?activated|before[A-Z]\w+|(creat|updat|mount|unmount|destroy)ed)$/;
const MEMBERS = /^(data|props|computed|methods|inject|filters)$/;
/** The members under which options hold their `Component`. */
export const INSTANCE = "$instance";
export const OWN_TAGS = "$tags";

const parts = new WeakMap<Node, Part>();
const containers = new WeakSet<Declaration>();
const fileComponents = new WeakMap<Extractor, Component>();

/** `my-button` and `myButton` are both `MyButton`. */
export function tagName(written: string): string {
  return written.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** Assigning to `this.name` in such an object declares nothing. */
export function isComponentPart(container: Declaration): boolean {
  return containers.has(container);
}

/** The component that a component file's template belongs to. Once asked for, the default export is its options. */
export function fileComponent(root: Node, x: Extractor): Component {
  return fileComponents.get(x) ?? fileComponents.set(x, newComponent(root, x, declareProps(root, x))).get(x)!;
}

function newComponent(node: Node, x: Extractor, props: Expr[] = []): Component {
  const [instance, tags] = [0, 1].map(() => x.declare(node, "class", { flags: Flag.object | Flag.incomplete }));
  x.declare(node, "alias", { name: "$root", container: instance, type: registered(TAGS, "$root") });
  return { instance: instance!, tags: tags!, props };
}

/** What an object literal is to a component, if anything. */
export function partOf(node: Node, x: Extractor, container: Declaration): Part | undefined {
  const part = parts.get(node) ?? optionsAt(node, x);
  if (!part) return undefined;
  containers.add(container);
  parts.set(node, part);
  const { component, section } = part;
  if (MEMBERS.test(section)) component.instance.bases = [typeOf(local(container)), ...component.instance.bases];
  for (const item of section === "" || section === "watch" || section === "computed" ? node.children : []) {
    const key = section ? "accessors" : keyOf(item);
    const value = key === "data" ? returnedBy(item) : unwrap(item.get("value"));
    const isSection = section || MEMBERS.test(key) || /^(watch|components|directives)$/.test(key);
    if (value?.type === "object" && isSection) parts.set(value, { component, section: key });
  }
  return part;
}

function optionsAt(node: Node, x: Extractor): Part | undefined {
  const holder = node.parent!;
  const isArgument = holder.type === "arguments";
  if (!isArgument && holder.type !== "export_statement" && holder.type !== "variable_declarator") return undefined;
  const callee = isArgument ? calleeOf(holder.parent!) : "";
  const own = fileComponents.get(x);
  if (own && callee === "defineProps") return { component: own, section: "props" };
  if (own && callee === "reactive") return { component: own, section: "state" };
  if (isArgument && !DEFINERS.test(callee)) return undefined;
  const isExported = (isArgument ? holder.parent!.parent : holder)?.type === "export_statement";
  if (own && (isExported || callee === "defineOptions")) return { component: own, section: "" };
  if (!isArgument && !looksLikeOptions(node)) return undefined;
  const component = newComponent(node, x);
  const isRoot =
    ROOTS.test(callee) || (callee === "Vue" && node.children.some((item) => /^(el|render)$/.test(keyOf(item))));
  if (isRoot) register(x.code, TAGS, "$root", local(component.instance));
  return { component, section: "" };
}

/** A function that is no hook would be out of the reach of `this`, so its object is something else. */
function looksLikeOptions({ children, parent }: Node): boolean {
  const isTelling = (item: Node): boolean => {
    const key = keyOf(item);
    const type = item.get("value")?.type;
    if (key === "methods" || key === "computed") return type === "object";
    if (key === "data") return type !== "object" && returnedBy(item)?.type === "object";
    return key === "mixins" ? type === "array" : key === "props" && parent!.type === "export_statement";
  };
  const isCode = (item: Node): boolean => item.type === "method_definition" || isFunction(item.get("value"));
  return (
    children.length < 32 && children.some(isTelling) && children.filter(isCode).every((item) => HOOKS.test(keyOf(item)))
  );
}

/** Runs once a part's members are declared. `entries` are theirs, in order. */
export function finishPart(
  { component, section }: Part,
  node: Node,
  x: Extractor,
  container: Declaration,
  entries: Expr[],
): void {
  const { instance, tags, props } = component;
  const mixins: Expr[] = [];
  for (const [index, item] of node.children.entries()) {
    const { op, name, of: value } = entries[index]!;
    if (op !== "named" || !name || !value) continue;
    if (!section && name === "props") props.push(propsIn(item.get("value")));
    if (section === "watch") x.site(memberOf(local(instance), name.split(".")[0]!), item.first ?? item);
    else if (section === "inject") {
      const options = literalIn(value)?.args ?? [];
      const from = options.find((option) => option.name === "from")?.of ?? value;
      if (!options.some((option) => option.name === "default"))
        injected(from.op === "text" ? from.name : name, item, x);
    } else if (section === "components" || section === "directives") {
      const prefix = section === "directives" ? "v-" : "";
      const alias = x.declare(item, "alias", { name: tagName(prefix + name), container: tags });
      x.later(() => {
        alias.type = lazyComponent(value) ?? value;
      });
    } else if (section) continue;
    else if (name === "props") declareListed(item.get("value"), x, instance);
    else if (name === "inject") declareListed(item.get("value"), x, instance, (key, at) => injected(key, at, x));
    else if (name === "provide") x.later(() => registerProvided(value, x));
    else if (name === "mixins") mixins.unshift(...value.args.toReversed());
    else if (name === "extends") mixins.push(value);
    else if (name === "setup" || (name === "data" && returnedBy(item)?.type !== "object"))
      instance.bases = [typeOf(invoke(value)), ...instance.bases];
  }
  if (section) return;
  props.push(...mixins.map((mixin) => memberOf(mixin, PROPS, Space.any)));
  declareProps(node, x, container, props);
  for (const [name, holder] of [
    [INSTANCE, instance],
    [OWN_TAGS, tags],
  ] as const) {
    x.declare(node, "alias", { name, container, type: local(holder) });
    holder.bases = [...holder.bases, ...mixins.map((mixin) => typeOf(memberOf(mixin, name)))];
  }
}

/** Declares the names in a list of strings, such as `props: ["title"]`. */
export function declareListed(
  names: Node | undefined,
  x: Extractor,
  container: Declaration,
  valueFor?: (name: string, at: Node) => Expr,
): void {
  for (const item of names?.type === "array" ? names.filter("string") : []) {
    const name = propertyName(item);
    x.variable(item, {
      name,
      kind: "field",
      container,
      space: Space.value,
      ...(valueFor && { value: valueFor(name, item) }),
    });
  }
}

function injected(key: string, at: Node, x: Extractor): Expr {
  return x.site(registered(PROVIDED, key), at);
}

/** A value that has no name gets a holder, so that its key is found even if nothing is known of it. */
function provided(key: string, value: Expr, x: Extractor): void {
  const holder = Object.assign(new Declaration(key, "variable", Space.any), { value });
  register(x.code, PROVIDED, key, value.op === "member" || value.op === "local" ? value : local(holder));
}

/** `option` is an object, or a function that returns one. */
function registerProvided(option: Expr, x: Extractor): void {
  const [held] = option.declarations;
  const given = held?.form === "function" ? held.value : option;
  for (const { op, name, of } of (given && literalIn(given)?.args) ?? [])
    if (op === "named" && name && of) provided(name, of, x);
}

/** From a list of names, or an object that describes each. */
export function propsIn(value: Node | undefined): Expr {
  const written = unwrap(value);
  if (written?.type === "array") return listed(written.filter("string").map((item) => [propertyName(item)]));
  if (written?.type !== "object") return UNKNOWN;
  const isRequired = (item: Node): boolean =>
    unwrap(item.get("value"))?.children.some((one) => keyOf(one) === "required" && one.last?.type === "true") ?? false;
  return listed(written.children.map((item) => [keyOf(item), isRequired(item)]));
}

/** Notes what a call registers, and gives the options that it hands back, if it does. */
export function componentCall({ of: callee, args: [first, second] }: Expr, at: Node, x: Extractor): Expr | undefined {
  const name = callee!.name;
  if (first?.op === "text" && first.args.length === 0) {
    if (name === "provide" && second) provided(first.name, second, x);
    if (name === "inject" && !second && callee!.op !== "member") return injected(first.name, at, x);
  }
  if ((name === "component" || name === "directive") && second && first!.op === "text" && first!.args.length === 0) {
    const tag = tagName((name === "directive" ? "v-" : "") + first!.name);
    x.later(() => register(x.code, TAGS, tag, lazyComponent(second) ?? second));
  }
  const isDefinition = name === "defineComponent" || name === "extend" || name === "defineNuxtComponent";
  return isDefinition && first?.op === "local" && containers.has(first.declarations[0]!) ? first : undefined;
}

/** The component that a loader such as `() => import("./a.vue")`, or a variable that holds one, stands for. */
export function lazyComponent(value: Expr): Expr | undefined {
  const held = value.op === "local" ? value.declarations[0]! : undefined;
  const given = held ? held.value : value;
  if (given?.op === "module") return held?.form === "function" ? memberOf(given, "default", Space.any) : undefined;
  if (given?.op !== "call") return undefined;
  const options = given.of!.name === "defineAsyncComponent" ? given.args[0] && literalIn(given.args[0]) : undefined;
  const loader = options?.args.find(({ name }) => name === "loader")?.of;
  return loadedBy(loader ? invoke(given.of!, [loader]) : given);
}

/** Whether a statement stands directly in a component's `setup`, whose variables are the component's state. */
export function isInSetup(statement: Node): boolean {
  const holder = statement.parent?.parent;
  const option = holder && isFunction(holder) ? holder.parent : holder;
  return option?.parent !== undefined && parts.get(option.parent)?.section === "" && keyOf(option) === "setup";
}

function keyOf(item: Node): string {
  const key = item.get("key") ?? item.get("name");
  return key ? propertyName(key) : "";
}

function calleeOf(call: Node): string {
  const callee = call.first!;
  return callee.end - callee.start < 24 ? callee.text : "";
}

/** What an option's function returns at its end, or else the option's value. */
function returnedBy(item: Node): Node | undefined {
  const value = item.type === "method_definition" ? item : unwrap(item.get("value"));
  if (value !== item && !isFunction(value)) return value;
  const body = value!.get("body");
  return unwrap(body?.type === "statement_block" ? body.find("return_statement")?.first : body);
}
