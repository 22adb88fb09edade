/** The requests that JavaScript sends: `fetch`, axios and their kin, and the clients that tests use. */
import { literalIn, local, register } from "../../facts/expr.ts";
import { Declaration, type Expr, Flag, HOLE, Space } from "../../facts/facts.ts";
import type { CodeFile, Framework, Program } from "../../facts/framework.ts";
import { calleeOf, httpMethod, imports, nameOf, receiverOf } from "../kit/calls.ts";
import { markWrappers, requestsIn, type Sent } from "../kit/wrappers.ts";
import { type Client, CONFIGURED, clientOf, DEFAULT_BASES, knownEntry, PLAIN, urlAt, withBase } from "./clients.ts";

const MODULES =
  /^(axios|redaxios|ky|got|superagent|supertest|ofetch|swr|node-fetch|undici|jquery|umi-request|openapi-fetch|@hey-api|@reduxjs\/toolkit\/query|fastify|hono|@nuxtjs\/axios|@angular\/common\/http|@playwright\/test)\b/;
const CALLED = new Set(["fetch", "$fetch", "useFetch", "useLazyFetch", "ajax", "getJSON"]);
const RECEIVERS = new Set(["axios", "$axios", "$http", "$"]);

/** Functions that take a URL and then options, as `fetch` does, under the names that frameworks give them. */
const FETCHERS = /^(fetch|\$fetch|use(Lazy)?Fetch)$/;
const STREAMS = /^(EventSource|WebSocket)$/;
const HOOKS = /^swr(\/immutable)?(\.default)?$/;
const ALIASES: Readonly<Record<string, string>> = { del: "DELETE", getJSON: "GET", postForm: "POST", putForm: "PUT" };
const URL_PARAMETER = /^(url|uri|endpoint)$/;

export const httpClients: Framework = {
  name: "http-clients",
  title: "fetch, axios, ky, ofetch, SWR, RTK Query, HttpClient, jQuery, supertest, Playwright",
  covers: ["requests"],
  family: "javascript",
  isUsedBy: (file) =>
    imports(file, MODULES) ||
    file.code.sites.some(({ expr: { op, of } }) =>
      op === "call" ? CALLED.has(of!.name) || isVerbOfClient(of!) : op === "new" && STREAMS.test(of!.name),
    ),
  concerns: () => true,

  register({ code }) {
    for (const { expr } of code.sites) {
      if (expr.name !== "baseURL" || expr.of?.name !== "defaults") continue;
      register(code, DEFAULT_BASES, "axios", local(new Declaration("", "class", Space.any)));
      return;
    }
  },
  markSupplied: markWrappers,
  routing: (file, program) => requestsIn(file, program, (call) => sentBy(call, file, program)),
};

function isVerbOfClient({ of, name }: Expr): boolean {
  return of !== undefined && RECEIVERS.has(of.name) && methodNamed(name) !== undefined;
}

/** Nuxt's `$get` is `get`, giving only the data. */
function methodNamed(name: string): string | undefined {
  return Object.hasOwn(ALIASES, name)
    ? ALIASES[name]
    : name.length < 9
      ? httpMethod(name.replace(/^\$/, ""))
      : undefined;
}

function sentBy(call: Expr, file: CodeFile, program: Program): Sent | undefined {
  const [first, second] = call.args;
  if (!first || first.op === "instance") return undefined;
  const callee = calleeOf(call);
  const name = nameOf(callee);
  const receiver = receiverOf(call);
  if (call.op === "new") {
    if (callee.op !== "name" || !STREAMS.test(name)) return undefined;
    return { method: "GET", url: urlAt(PLAIN, first, program) };
  }
  const method = receiver && methodNamed(name);
  if (method) {
    const client = clientOf(receiver, file, program) ?? declaredClient(callee, program) ?? testClient(receiver, file);
    const options = call.args[method.startsWith("P") ? 2 : 1];
    if (client) return { ...withOptions(client, [first, options], program), method };
    // Clients that are generated from OpenAPI have a template for a URL, in an option or after a method in capitals.
    const template = name === method ? first : literalIn(first)?.args.find((entry) => entry.name === "url")?.of;
    const isGenerated = name === method || /client|^$/i.test(nameOf(receiver));
    return isGenerated ? { method, url: filled(urlAt(CONFIGURED, template, program)) } : undefined;
  }
  if (receiver && /^(\$?request|ajax|raw|fetch|inject)$/.test(name)) {
    const client =
      clientOf(receiver, file, program) ?? testClient(receiver, file) ?? inProcessClient(call, file, program);
    const spelled = httpMethod(program.textOf(first));
    if (client && spelled) return { method: spelled, url: urlAt(client, second, program) };
    if (client) return withOptions(client, call.args, program);
  }
  if (name === "sendBeacon") return { method: "POST", url: urlAt(PLAIN, first, program) };
  if (receiver && name === "open" && second) {
    const opened = httpMethod(program.textOf(first));
    return opened ? { method: opened, url: urlAt(PLAIN, second, program) } : undefined;
  }
  const described = describedBy(call, program);
  if (described || program.functionOf(callee)) return described;
  if (FETCHERS.test(name) && (!receiver || /^(window|globalThis|self|event)$/.test(nameOf(receiver))))
    return withOptions(clientOf(callee, file, program) ?? PLAIN, call.args, program);
  if (!receiver && HOOKS.test(program.libraryName(callee) ?? ""))
    return { method: "GET", url: urlAt(CONFIGURED, program.itemsOf(first)?.[0] ?? first, program) };
  const client = name !== "$" && name !== "jQuery" && mayBeUrl(first, program) && clientOf(callee, file, program);
  return client ? withOptions(client, call.args, program) : undefined;
}

/** A request that is written out for code that cannot be followed: a generated client's, or RTK Query's. */
function describedBy(call: Expr, program: Program): Sent | undefined {
  const callee = calleeOf(call);
  if (/^(query|mutation)$/.test(callee.name) && /^build(er)?$/.test(nameOf(callee.of ?? callee))) {
    const query = knownEntry(call.args[0], "query", program);
    const described = query && program.functionOf(query)?.value;
    return described && withOptions(CONFIGURED, [described], program);
  }
  const candidates = /request|fetch|mutator|instance|^(http|api)$/i.test(nameOf(callee)) ? call.args.slice(0, 2) : [];
  const options = candidates.find((arg) => knownEntry(arg, "method", program) && knownEntry(arg, "url", program));
  if (!options || (!program.functionOf(callee) && nameOf(callee.of ?? callee) !== "cy")) return undefined;
  const { method, url } = withOptions(CONFIGURED, [options], program);
  return { method, url: filled(url) };
}

function filled(template: string | undefined): string | undefined {
  return template?.replace(/\{[\w-]+\}/g, HOLE);
}

/** Most calls in a project fail this, which is cheaper than asking what is called. */
function mayBeUrl(value: Expr, program: Program): boolean {
  if (value.op === "text") return value.args.length > 0 || value.name.includes("/") || /^\w+$/.test(value.name);
  return value.op === "list" || program.textOf(value) !== undefined || knownEntry(value, "url", program) !== undefined;
}

/** `(url, options)`, or options that hold the URL. */
function withOptions(client: Client, [first, second]: (Expr | undefined)[], program: Program): Sent {
  const made = program.originOf(first!);
  if (made.op === "new" && made.of!.name === "Request" && made.args[0])
    return withOptions(client, [made.args[0], second ?? made.args[1]], program);
  const inside = knownEntry(first, "url", program) ?? knownEntry(first, "path", program);
  const [url, options] = inside ? [inside, first] : [first, second];
  // For jQuery `type` is the method, and for others the form of the response.
  const type = program.entryOf(options, "type");
  const given = program.entryOf(options, "method") ?? (httpMethod(program.textOf(type) ?? "GET") ? type : undefined);
  // Nuxt takes a function that gives the URL.
  const getter = url?.op === "local" ? program.functionOf(url) : undefined;
  return {
    method: given ? httpMethod(program.textOf(given)) : "GET",
    url: urlAt(withBase(client, options, program), getter?.value ?? url, program),
  };
}

/** The project's own interface for a client: a method such as `put(url, data)`, which has no body to follow. */
function declaredClient(callee: Expr, program: Program): Client | undefined {
  const method = program.definitionOf(callee);
  const isContract = method?.is(Flag.abstract) || method?.container?.is(Flag.interface);
  return isContract && URL_PARAMETER.test(method!.parameters[0]?.name ?? "") ? CONFIGURED : undefined;
}

/** Playwright's `request` is a fixture, and a member of its page. */
function testClient(receiver: Expr, file: CodeFile): Client | undefined {
  return nameOf(receiver) === "request" && imports(file, /^@playwright\/test$|fixtures?$/) ? PLAIN : undefined;
}

/** Fastify's `inject` and Hono's `request` call the application that they belong to. */
function inProcessClient(call: Expr, file: CodeFile, program: Program): Client | undefined {
  const receiver = receiverOf(call)!;
  const { name } = calleeOf(call);
  if (name === "inject") return program.functionOf(calleeOf(call)) ? undefined : PLAIN;
  const made = program.originOf(receiver);
  const types = [...program.libraryTypesOf(receiver), (made.op === "new" && program.libraryName(calleeOf(made))) || ""];
  const isHono =
    types.some((type) => /hono/i.test(type)) || (nameOf(receiver) === "app" && /\.(test|spec)\./.test(file.path));
  return name === "request" && isHono ? PLAIN : undefined;
}
