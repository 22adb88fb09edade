/** What asks for one of Laravel's routes: `route()`, redirects, the test client and the `Http` facade. */
import { type Expr, Flag, HOLE } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import type { Request } from "../../facts/routing.ts";
import { callsIn, chainOf, httpMethod, receiverOf } from "../kit/calls.ts";
import { isInTests } from "../kit/php.ts";
import { requestOf } from "../kit/requests.ts";
import { keysOf } from "../kit/signatures.ts";
import { urlOf } from "../kit/urls.ts";
import { requestsIn } from "../kit/wrappers.ts";

const BY_NAME = /^(route|to_route|signedRoute|temporarySignedRoute|redirectToRoute)$/;
const MAKES_URLS = /^(redirect|url|response|Redirect|URL)$/;
/** The methods of a test that give the test back. */
export const PREPARES_CLIENT: RegExp = /^(actingAs|be|from|followingRedirects|with[A-Z]\w*|without[A-Z]\w*)$/;

export function requestsOf(file: CodeFile, program: Program): Request[] {
  const isTest = isInTests(file);
  const sentBy = (call: Expr) => (isTest || isHttpFacade(call) ? clientCall(call, program) : undefined);
  const named: Request[] = [];
  /** The URLs that a client has been given, along with a method. */
  const sent = new Set<Expr>();
  for (const site of callsIn(file)) {
    const { expr: call, owner, line } = site;
    const client = sentBy(call);
    const url = client?.url ?? call;
    if (sent.has(url)) continue;
    if (client) sent.add(url);
    const name = routeName(url, program);
    const method = client?.method ?? (/^to_|^redirect/.test(call.of!.name) ? "GET" : undefined);
    if (name) {
      const keys = keysOf(url.args[url.of!.name.startsWith("temporary") ? 2 : 1], program);
      named.push({ type: "request", owner, line, method, name, parameters: keys.length > 0 ? keys : undefined });
    } else if (!client && (isHelper(call, "url", program) || isHelper(call, "redirect", program)))
      named.push(...requestOf(site, method, fromRoot(program.textOf(call.args[0]))));
  }
  const byUrl = requestsIn(file, program, (call) => {
    const { method, url } = sentBy(call) ?? {};
    if (!url) return undefined;
    if (isHelper(url, "url", program)) return { method, url: fromRoot(urlOf(url.args[0], program)) };
    return { method, url: isHttpFacade(call) ? urlOf(url, program) : fromRoot(program.textOf(url)) };
  });
  return [...named, ...byUrl];
}

/** What a call of the test client or of the `Http` facade is given. */
function clientCall(call: Expr, program: Program): { method: string; url: Expr } | undefined {
  const { name } = call.of!;
  const takesMethod = /^(json|call|send)$/.test(name);
  const method = httpMethod(takesMethod ? program.textOf(call.args[0]) : name.replace(/Json$/, ""));
  const url = call.args[takesMethod ? 1 : 0];
  return method && url && (isHttpFacade(call) || isClient(call, program))
    ? { method, url: program.originOf(url) }
    : undefined;
}

function isHelper({ op, of }: Expr, name: string, program: Program): boolean {
  return op === "call" && of!.op === "module" && of!.name === name && !program.functionOf(of!);
}

/** Laravel takes a path without a first slash to start at the root. So what starts unknown is part of the path, and no base. */
function fromRoot(url: string | undefined): string | undefined {
  return url?.startsWith(HOLE) ? undefined : url?.replace(/^(?!https?:)(?=\w)/, "/");
}

function routeName(call: Expr, program: Program): string | undefined {
  if (call.op !== "call" || !BY_NAME.test(call.of!.name)) return undefined;
  const receiver = receiverOf(call);
  const makesUrl =
    !receiver || call.of!.name !== "route" || MAKES_URLS.test((receiver.op === "call" ? receiver.of! : receiver).name);
  const name = makesUrl ? program.textOf(call.args[0]) : undefined;
  return name?.includes(HOLE) ? undefined : name;
}

/** With a base URL, it is most likely another service's client. */
function isHttpFacade(call: Expr): boolean {
  const chain = chainOf(call);
  return receiverOf(chain[0] ?? call)?.name === "Http" && !chain.some(({ of }) => of!.name === "baseUrl");
}

function isClient(call: Expr, program: Program): boolean {
  // A trait may declare the client's method as abstract.
  if (program.functionOf(call.of!)?.is(Flag.prototype) === false) return false;
  let receiver = receiverOf(call);
  while (receiver?.op === "call" && PREPARES_CLIENT.test(receiver.of!.name)) receiver = receiverOf(receiver);
  if (!receiver || receiver.op === "self") return true;
  // In Pest's closures, `$this` is no known class.
  if (receiver.op === "unknown") return call.args[0]?.op === "call" || /^\//.test(program.textOf(call.args[0]) ?? "");
  return program.libraryTypesOf(receiver).some((type) => type.endsWith("TestCase"));
}
