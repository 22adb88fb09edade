/** Ruby's calls, and those among them that load files, mix modules in or define methods. */

import type { Extractor } from "../../src/extract/extractor.ts";
import type { Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";
import { each } from "../../src/extract/rules.ts";
import { formatted, instanceOf, local, memberOf, selfOf, spread, superOf, typeOf } from "../../src/facts/expr.ts";
import { type Expr, Flag, Placement, Space, UNKNOWN, type Visibility } from "../../src/facts/facts.ts";
import { noteAssets } from "./assets.ts";
import { collectionResult, noteYield, passedBy, visitBlock, withEcho } from "./blocks.ts";
import {
  bareMethod,
  callWith,
  constantPath,
  contextOf,
  entering,
  lexicalConstant,
  literal,
  mixIn,
  optionIn,
  selfValue,
} from "./context.ts";
import { attribute, calledOn, definedOn, defineMethod, extensionOf, generated } from "./declarations.ts";
import { definesMethods, noteNamedMethods } from "./macros.ts";
import { nestedIn, outlined } from "./outlines.ts";
import { methodOfGroup, noteDefined } from "./specs.ts";

/** Methods of every object that give it back, or one like it. */
const SAME_OBJECT = /^(dup|clone|freeze|tap|itself)$/;
const MIXING = /^(include|extend|prepend)$/;

/** A path that starts from the file's own folder, however that is spelled. */
function besideFile(node: Node): string | undefined {
  const text = node.text.replace(/\s/g, "").replace(/File\.dirname\(__FILE__\)/g, "__dir__");
  const expanded = /^File\.expand_path\(["']([^"'#]+)["'],(__dir__|__FILE__)\)$/.exec(text);
  if (expanded) return expanded[2] === "__dir__" ? expanded[1] : `file/${expanded[1]}`;
  const joined = /^(?:File\.expand_path\()?(?:File\.join\(__dir__,|__dir__\+|(?="#\{__dir__\}))([^()]+)\)*$/.exec(text);
  const path = joined?.[1]?.replace("#{__dir__}", "");
  return path && /^(["'][^"'#]+["'],?)+$/.test(path)
    ? `./${path.replace(/["']/g, "").replaceAll(",", "/")}`
    : undefined;
}

function load(node: Node, x: Extractor, name: string, written: Node | undefined): boolean {
  const plain = literal(written);
  const path = plain ?? (written && besideFile(written));
  if (!path) return false;
  x.header(node);
  x.import(node, path, { style: name === "require_relative" || !plain ? "relative" : "" });
  return true;
}

/** Handles a call that declares something, and says whether this was one. */
function declares(node: Node, x: Extractor, name: string, args: Node[]): boolean {
  if (/^(require|require_relative|require_dependency|load)$/.test(name)) {
    return (name !== "load" || /\.(rb|rake)\b/.test(node.text)) && load(node, x, name, args[0]);
  }
  if (name === "autoload") return load(node, x, name, args[1]);
  const { opening, method, isStatic } = contextOf(x);
  if (!opening || method || !isStatic) return false;

  if (MIXING.test(name)) {
    const placement = contextOf(x).isSingleton ? Placement.static : placementBy(name);
    for (const arg of args.toReversed()) {
      const path = constantPath(arg);
      const mixin = path && x.site(lexicalConstant(x, path), arg, "extends");
      if (mixin) mixIn(opening, mixin, placement);
      else if (arg.type === "self") mixIn(opening, local(opening.type), placement);
      else x.visit(arg);
    }
    return true;
  }
  if (/^([cm]?attr_(reader|writer|accessor)|attr)$/.test(name)) {
    for (const attributeName of args.flatMap((arg) => literal(arg) ?? []))
      attribute(node, x, attributeName, !name.endsWith("writer"), /(writer|accessor)$/.test(name), /^[cm]/.test(name));
    return true;
  }
  if (/^(delegate|def_delegators?)$/.test(name) && delegates(node, x, name, args)) return true;
  const defined = literal(args[0]);
  const block = node.get("block");
  if (defined && name === "alias_method") {
    const original = literal(args[1]);
    if (original) x.site(calledOn(definedOn(x), original), node);
    generated(node, x, defined, "method");
    return true;
  }
  if (block && name === "class_methods") {
    entering(x, { isSingleton: true, visibility: undefined }, () => x.visit(block.get("body")));
    return true;
  }
  if (defined && block && name === "define_method") {
    const parameters = block.get("parameters");
    defineMethod(node, x, { name: defined, headEnd: block.start, parameters, body: block.get("body") });
    return true;
  }
  noteNamedMethods(x, name, args);
  return definesMethods(node, x, name, args);
}

function placementBy(word: string): string {
  return word === "extend" ? Placement.static : word === "prepend" ? Placement.before : Placement.after;
}

/** `Cart.include(Taxed)`, and `base.extend(Macros)` in the hook that runs when a module is included. */
function mixInFromOutside(receiver: Node, x: Extractor, word: string, args: Node[]): void {
  const { opening, method, isStatic } = contextOf(x);
  const target = constantPath(receiver);
  const isHook = method === "included" && isStatic && x.frame?.declaration.parameters[0]?.name === receiver.text;
  if (target ? method : !isHook || !opening) return;
  const holder = target ? extensionOf(receiver, x, target) : opening!.type;
  for (const path of args.toReversed().flatMap((arg) => constantPath(arg) ?? []))
    mixIn({ type: holder }, lexicalConstant(x, path), placementBy(word));
}

/** Defines the methods that pass their calls on to another object. */
function delegates(node: Node, x: Extractor, form: string, args: Node[]): boolean {
  const option = (key: string): Node | undefined => optionIn(args, key);
  const written = form === "delegate" ? option("to") : args[0];
  const holder = literal(written);
  if (!holder && !constantPath(written)) return false;
  const names = args.slice(form === "delegate" ? 0 : 1).flatMap((arg) => literal(arg) ?? []);
  const renamed = form === "def_delegator" ? names.splice(1)[0] : undefined;
  const prefix = option("prefix")?.type === "true" ? holder : literal(option("prefix"));
  const self = definedOn(x);
  const target = (): Expr => {
    if (!holder) return x.visit(written);
    if (holder === "class") return typeOf(self);
    return holder.startsWith("@")
      ? memberOf(self, holder, Space.variable)
      : callWith(x, x.site(calledOn(self, holder), written!), []);
  };
  for (const name of names) {
    const method = generated(node, x, renamed ?? (prefix ? `${prefix}_${name}` : name), "method")!;
    method.value = x.inside(x.symbolOf(method), () => callWith(x, x.site(calledOn(target(), name), node), forwarded()));
  }
  return true;
}

/** `private`, alone or with the members that it is for, which have just been visited. */
function restrict(x: Extractor, word: string, args: Node[]): void {
  const [, said, suffix] = /^(private|protected|public)(_class_method|_constant)?$/.exec(word) ?? [];
  const context = contextOf(x);
  if (word === "module_function" && context.opening && !context.method)
    mixIn(context.opening, local(context.opening.type), Placement.static);
  if (!said || context.method) return;
  const visibility = said as Visibility;
  if (args.length === 0 && !suffix) context.visibility = visibility;
  const isStatic = suffix ? suffix === "_class_method" : context.isSingleton === true;
  for (const arg of args.flatMap((item) => item.get("arguments")?.children ?? item)) {
    const name = literal(arg) ?? arg.get("name")?.text ?? "";
    const names = /^attr_(writer|accessor)$/.test(arg.parent?.previous?.text ?? "") ? [name, `${name}=`] : [name];
    for (const member of names.flatMap((each) => context.opening?.members.get(each) ?? []))
      if (member.is(Flag.static) === isStatic) member.visibility = visibility;
  }
}

function callSuper(at: Node, x: Extractor, args: Expr[]): Expr {
  const { opening, method, isStatic } = contextOf(x);
  if (!opening || !method) return UNKNOWN;
  const above = superOf(opening.type);
  above.operand = isStatic ? 1 : 0;
  return callWith(x, x.site(method === "initialize" ? above : calledOn(above, method), at), args);
}

export function callBare(name: Node, x: Extractor, args: Expr[]): Expr {
  const { opening, isStatic, group } = contextOf(x);
  const given = methodOfGroup(group, name.text);
  if (given) return callWith(x, x.site(local(given), name), args);
  if (name.text !== "new" || !opening || !isStatic) return callWith(x, x.site(bareMethod(x, name.text), name), args);
  callWith(x, x.site(local(opening.type), name), args, "new");
  return selfOf(opening.type);
}

function callOn(receiver: Node, subject: Expr, name: Node, x: Extractor, args: Expr[]): Expr {
  if (name.text === "class") return typeOf(subject);
  if (name.text === "new") {
    const { opening } = contextOf(x);
    const type = opening && /^self(\.class)?$/.test(receiver.text) ? local(opening.type) : subject;
    if (!constantPath(receiver)) x.site(type, name);
    if (type.op !== "typeof" && type !== UNKNOWN) callWith(x, type, args, "new");
    return instanceOf(type);
  }
  const result = callWith(x, x.site(calledOn(subject, name.text), name), args);
  return SAME_OBJECT.test(name.text) ? subject : result;
}

/** What a bare `super` and `...` pass on. */
const forwarded = (): Expr[] => [spread(UNKNOWN), spread(UNKNOWN, true)];

function call(node: Node, name: Node, x: Extractor): Expr | undefined {
  const receiver = node.get("receiver");
  const written = node.get("arguments");
  const args = written?.children ?? [];
  if (!receiver && declares(node, x, name.text, args)) return undefined;
  if (name.text.endsWith("_tag")) noteAssets(x, name.text, args);
  const subject = receiver ? x.visit(receiver) : selfValue(x);
  if (receiver && MIXING.test(name.text)) mixInFromOutside(receiver, x, name.text, args);
  const given = name.type === "super" && !written ? forwarded() : [];
  const result =
    name.type === "super"
      ? callSuper(name, x, given)
      : receiver
        ? callOn(receiver, subject, name, x, given)
        : callBare(name, x, given);
  const sent = /^(send|public_send|__send__|try!?|method)$/.test(name.text) ? literal(args[0]) : undefined;
  if (sent) {
    const callee = x.site(calledOn(subject, sent), args[0]!);
    if (name.text !== "method") callWith(x, callee, forwarded());
  }
  const passed = (): ((i: number) => Expr) =>
    passedBy(x, receiver || contextOf(x).opening ? subject : undefined, name.text, given);
  let ofBlock = UNKNOWN;
  for (const arg of args) {
    if (arg.type === "block_argument" && arg.first?.type === "simple_symbol") {
      ofBlock = callWith(x, x.site(calledOn(passed()(0), literal(arg.first)!), arg), forwarded());
      continue;
    }
    const value = x.visit(arg);
    if (arg.type === "forward_argument") given.push(...forwarded());
    else if (arg.type !== "block_argument") given.push(value);
  }
  const block = node.get("block");
  if (block) {
    const before = x.code.sites.length;
    ofBlock = visitBlock(block, x, passed());
    given.push(...nestedIn(x, name.text, before));
    const { group } = contextOf(x);
    if (group) noteDefined(node, group, ofBlock);
  }
  if (receiver) return collectionResult(result, subject, name.text, given, ofBlock);
  restrict(x, name.text, args);
  if (block && contextOf(x).opening) return withEcho(result, subject, name.text, ofBlock);
  return name.text === "format" || name.text === "sprintf" ? formatted(result, "percent", given) : result;
}

export const calls: Rules = {
  call: (node, x) => {
    const name = node.get("method");
    return name ? outlined(node, x, name.text, () => call(node, name, x)) : x.visitChildren(node);
  },
  yield: noteYield,
  ...each("block do_block lambda", (node, x) => void visitBlock(node, x)),
  super: (node, x) => callSuper(node, x, forwarded()),
  identifier: (node, x) => {
    const { locals, implicitParameter } = contextOf(x);
    if (implicitParameter && /^(it|_[1-9])$/.test(node.text) && !locals.has(node.text)) implicitParameter(node);
    if (locals.has(node.text)) return x.lookup(node.text, node.start);
    restrict(x, node.text, []);
    return callBare(node, x, []);
  },
};
