/** Leads from `view()` to its template, and gives a template's variables the values that its renderers pass. */
import { DIRECTIVE, VIEW_ARGUMENT } from "../../../grammars/blade/language.ts";
import { templateNamed } from "../../extract/imports/templates.ts";
import { compound, elementOf, entry, entryAt, list, memberOf, plainText, selfOf, tuple } from "../../facts/expr.ts";
import { type Code, type Declaration, type Expr, HOLE, Space, UNKNOWN } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { argumentOf, callsIn, chainOf, receiverOf } from "../kit/calls.ts";
import { writtenText } from "../kit/registrations.ts";
import { remember, remembered } from "./registries.ts";
import { forEachExpr, markAsSupplied } from "./rewriting.ts";

const EVERY_VIEW = "*";
const MAX_VIEWS = 40;

/** A view's name and its data, if the call renders one. */
function rendered(call: Expr): [name: Expr | undefined, data: Expr | undefined] | undefined {
  const { name } = call.of!;
  const owner = receiverOf(call)?.name;
  if (call.op === "new") {
    const view = name === "Content" ? (argumentOf(call, 0, "view") ?? argumentOf(call, -1, "markdown")) : undefined;
    return view && [view, argumentOf(call, -1, "with")];
  }
  if (name === "view" && owner === "Route") return [call.args[1], call.args[2]];
  const isFactory = name === "make" && (owner === "View" || receiverOf(call)?.of?.name === "view");
  const renders = isFactory || /^(view|markdown|loadView)$/.test(name) || (owner === "Mail" && name === "send");
  return renders ? [argumentOf(call, 0, "view"), argumentOf(call, 1, "data")] : undefined;
}

export function templateRenderedBy(call: Expr, from: string, program: Program): Declaration | undefined {
  const name = program.textOf(rendered(call)?.[0]);
  return name && !name.includes(HOLE) ? templateNamed("blade", name, from, program) : undefined;
}

/** Files each rendering under the view's name, with the maps that it passes, the last of which wins. */
export function registerRenderings(file: CodeFile): void {
  const { code, path } = file;
  const added = new Map<Expr, Expr[]>();
  const renderings: [call: Expr, name: string, data: Expr | undefined, owner: number][] = [];
  for (const { expr: call, owner } of callsIn(file)) {
    const { name } = call.of!;
    if (name === "with" || name === "share") {
      const [key = UNKNOWN, value] = call.args;
      const data = value ? list(UNKNOWN, [entry(key, value)]) : key;
      if (name === "share" && /^view$/i.test((receiverOf(call)?.of ?? receiverOf(call))?.name ?? ""))
        give(code, EVERY_VIEW, [data]);
      const source = renderings.length > 0 ? chainOf(call).findLast(rendered) : undefined;
      if (source) added.set(source, [...(added.get(source) ?? []), data]);
    } else if (name.startsWith(DIRECTIVE)) registerInclusion(name.slice(DIRECTIVE.length), call.args, file);
    else {
      const [view, data] = rendered(call) ?? [];
      const written = writtenText(view);
      if (written) renderings.push([call, written, data, owner]);
    }
  }
  // A component or a mail also passes its public properties.
  const methods =
    renderings.length > 0 ? code.declarations.filter(({ name }) => /^(render|build|content)$/.test(name)) : [];
  for (const [call, name, data, owner] of renderings) {
    const type = methods.find(({ key }) => key === owner)?.container;
    give(code, name, [...(type ? [selfOf(type)] : []), ...(data ? [data] : []), ...(added.get(call) ?? [])]);
  }
  if (!path.endsWith(".blade.php")) return;
  code.sites = code.sites.filter(({ expr }) => !expr.of?.name.startsWith(DIRECTIVE) || /can(not)?$/.test(expr.of.name));
  for (const site of code.sites) if (site.expr.of?.name.startsWith(DIRECTIVE)) site.role = "use";
}

/** A text among the maps names the view whose variables are inherited. */
function registerInclusion(word: string, [locals, ...args]: Expr[], { path, code }: CodeFile): void {
  const at = VIEW_ARGUMENT.get(word) ?? -1;
  const [view, data, item] = at < 0 ? [] : args.slice(at);
  const inherited = /^(include|extends)/.test(word) ? [plainText(UNKNOWN, viewName(path)), locals!] : [];
  const own = word === "each" && data && item ? list(UNKNOWN, [entry(item, elementOf(data))]) : data;
  for (const name of view?.op === "list" ? view.args : [view]) {
    const written = writtenText(name);
    if (written) give(code, written, own ? [...inherited, own] : inherited);
  }
}

function give(code: Code, view: string, maps: Expr[]): void {
  if (maps.length === 0) return;
  remember(code, "view", view.replace(/^.*::/, "").replaceAll("/", "."), tuple(maps));
}

function viewName(path: string): string {
  return path.replace(/^(.*?\/)??views\/|\.blade\.php$/gi, "").replaceAll("/", ".");
}

export function markViewVariables({ path, code }: CodeFile): void {
  if (!path.endsWith(".blade.php")) return;
  const view = plainText(UNKNOWN, viewName(path));
  forEachExpr(code, (expr) => {
    if (expr.op === "name" && /^\$(?!__env)/.test(expr.name))
      markAsSupplied(expr, [plainText(UNKNOWN, expr.name.slice(1)), view]);
  });
}

/** Any of the values that the view is given under a name, directly or by a view that includes it. */
export function viewVariable(view: string, variable: string, program: Program): Expr {
  const values = new Set<Expr>();
  const views = new Set([view, EVERY_VIEW]);
  for (const name of views) {
    for (const maps of views.size > MAX_VIEWS ? [] : remembered("view", name, program)) {
      for (const map of maps.args.toReversed()) {
        if (map.op === "text") views.add(map.name);
        const value = map.op === "self" ? memberOf(map, variable, Space.variable) : entryIn(map, variable, program);
        if (!value) continue;
        values.add(value);
        break;
      }
    }
  }
  return compound("union", undefined, [...values]);
}

function entryIn(map: Expr, key: string, program: Program): Expr | undefined {
  if (map.op === "text") return undefined;
  if (map.op !== "call" || map.of!.name !== "array_merge") {
    const written = program.entryOf(map, key);
    // A map that is not written out may yet have a known shape.
    return written === UNKNOWN ? entryAt(map, key) : written;
  }
  const found = map.args.map((part) => program.entryOf(part, key));
  return found.findLast((value) => value && value !== UNKNOWN) ?? found.findLast(Boolean);
}
