/** The requests that Rails code sends or offers: routes' helpers, links, forms, redirects, tests and HTTP clients. */

import { type Declaration, type Expr, Flag, type Site } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program } from "../../facts/framework.ts";
import type { Request } from "../../facts/routing.ts";
import { callsIn, httpMethod, receiverOf } from "../kit/calls.ts";
import { plural, underscored } from "../kit/inflections.ts";
import { writtenText } from "../kit/registrations.ts";
import { requestOf } from "../kit/requests.ts";
import { classesIn, classNamed, isBare, isSymbol, methodIn, optionOf, writtenAs } from "./lookup.ts";
import { isModel } from "./models.ts";

export const TEST_FILE = /(^|\/)(spec|test|features)\//;
const URL_HELPER = /^(\w+)_(path|url)$/;
const CLIENTS = /^(::)?(Faraday|HTTParty|RestClient|HTTP|Excon|Net::HTTP)$/;
/** A test that only compares a URL sends nothing. */
const COMPARES = /^(assert|have_|refute)|^(eq|eql|include|match|end_with|redirect_to)$/;

interface Sent {
  url: Expr | undefined;
  methods: (string | undefined)[];
}

export function requestsIn(file: CodeFile, program: Program): Request[] {
  const isTest = TEST_FILE.test(file.path);
  const sites = callsIn(file);
  const requests: Request[] = [];
  const told = new Set<Expr>();
  const comparing = new Set<number>();
  const byName = ({ owner, line }: Site, name: string, method?: string): void =>
    void requests.push({ type: "request", owner, line, method, name });
  for (const site of sites) {
    const { expr: call } = site;
    if (isTest && COMPARES.test(call.of!.name)) {
      comparing.add(site.line);
      continue;
    }
    const { url, methods = [] } = sentBy(call, file.path, program) ?? {};
    if (!url || isSymbol(url)) continue;
    for (const source of sourcesOf(url)) {
      told.add(source);
      const name = routeNamed(source, program);
      const text = name ? undefined : program.textOf(source);
      const model = name || text ? undefined : program.classOf(url);
      for (const method of methods) {
        if (name) byName(site, name, method);
        else if (text && /^[/\0]|^https?:/.test(text)) requests.push(...requestOf(site, method, text));
        else if (model && isModel(model, program)) {
          const member = underscored(model.name).replaceAll("/", "_");
          byName(site, method === "POST" ? plural(member) : member, method);
        }
      }
    }
  }
  for (const site of sites) {
    const name = told.has(site.expr) || comparing.has(site.line) ? undefined : routeNamed(site.expr, program);
    if (name) byName(site, name);
  }
  return requests;
}

/** What a URL may be, through conditions, and a variable or a `let` of this file. */
function sourcesOf(url: Expr): Expr[] {
  const written = writtenAs(url);
  const [holder, other] = (written.op === "call" ? written.of! : written).declarations;
  const isHeld = holder && !other && !holder.key && holder.form !== "class" && !holder.is(Flag.optional);
  const source = isHeld && holder.value ? writtenAs(holder.value) : written;
  return source.op === "union" ? source.args.map(writtenAs) : [source];
}

function routeNamed(call: Expr, program: Program): string | undefined {
  const name = call.op === "call" ? URL_HELPER.exec(call.of!.name)?.[1] : undefined;
  if (!name || program.definitionOf(call.of!)) return undefined;
  const receiver = receiverOf(call);
  if (!receiver) return name;
  const from = writtenAs(receiver.op === "supplied" ? receiver.args.at(-1)! : receiver);
  if (from.op === "call")
    return /^((url_)?helpers|view_context|main_app|routes)$/.test(from.of!.name) ? name : undefined;
  return /(Routes?|Urls?|Helpers?)$/i.test(from.name) && /^\p{Lu}/u.test(from.name) ? name : undefined;
}

function sentBy(call: Expr, path: string, program: Program): Sent | undefined {
  const { name } = call.of!;
  const placed = call.args.filter(({ op }) => op !== "named");
  const receiver = receiverOf(call);
  const verb = httpMethod(name.replace(/_(response|form)$/, ""));
  if (verb) {
    const isClient = receiver && CLIENTS.test(program.libraryName(receiver) ?? "");
    const [first] = placed;
    const url = first?.op === "call" && /^(URI|parse)$/.test(first.of!.name) ? first.args[0] : first;
    return isClient || (TEST_FILE.test(path) && isBare(call)) ? { url, methods: [verb] } : undefined;
  }
  if (!/^(visit|redirect_to|link_to|button_to|form_(with|for|tag)|simple_form_for)$/.test(name)) return undefined;
  const holders = [call, optionOf(call, "data"), optionOf(call, "html"), ...placed.filter(({ op }) => op === "list")];
  const stated = holders.map((holder) => optionOf(holder, "method") ?? optionOf(holder, "turbo_method")).find(Boolean);
  const model = optionOf(call, "model") ?? (name.endsWith("form_for") ? placed[0] : undefined);
  const isPosted = /^(button|form|simple)/.test(name);
  // A form for a record creates it or updates it, and a partial's serves for both.
  const saving = /\/new\.[^/]+$/.test(path) ? ["POST"] : /\/edit\.[^/]+$/.test(path) ? ["PATCH"] : ["POST", "PATCH"];
  const usual = model ? (optionOf(call, "url") ? ["POST", "PATCH"] : saving) : [isPosted ? "POST" : "GET"];
  const methods = stated ? [httpMethod(program.textOf(stated)) ?? []].flat() : usual;
  const url = /^(link|button)_to$/.test(name)
    ? (placed[1] ?? placed[0])
    : (optionOf(call, "url") ?? model ?? placed[0]);
  return { url, methods };
}

/** A controller's own test names the action, as in `get :index`. */
export function testedActions(file: CodeFile, program: Program): ImplicitUse[] {
  const test = classesIn(file).find(({ name }) => name.endsWith("ControllerTest"));
  let controller: Declaration | undefined = test && classNamed(test.name.slice(0, -4), file.path, program);
  return callsIn(file).flatMap(({ expr: call, owner, line }): ImplicitUse[] => {
    const [first] = call.args;
    if (call.of!.name === "describe" && first?.name.endsWith("Controller")) controller = program.classOf(first);
    const action = isBare(call) && httpMethod(call.of!.name) ? writtenText(first) : undefined;
    const target = action && methodIn(controller, action, program);
    return target ? [{ owner, line, target, role: "call" }] : [];
  });
}
