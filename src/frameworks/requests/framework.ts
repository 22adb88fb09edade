/** Python's HTTP clients: requests, HTTPX and aiohttp, the frameworks' test clients, and URLs that are asked for by name. */
import { type Declaration, type Expr, HOLE, type Site } from "../../facts/facts.ts";
import type { CodeFile, Framework, Program } from "../../facts/framework.ts";
import type { Request } from "../../facts/routing.ts";
import { argumentOf, calleeOf, callsIn, httpMethod, imports, nameOf, receiverOf, textsOf } from "../kit/calls.ts";
import { decorationsIn } from "../kit/decorators.ts";
import { requestOf } from "../kit/requests.ts";
import { keysOf } from "../kit/signatures.ts";
import { completed, joinedUrl, urlOf } from "../kit/urls.ts";
import { originsOf, variantsOf } from "../kit/values.ts";
import { markWrappers, requestsIn } from "../kit/wrappers.ts";
import { routeNamedBy } from "./names.ts";

const TEST_CODE = /(^|\/)(tests?|testing|e2e)(_\w+)?\/|(^|\/)(test_[^/]*|[^/]*_tests?|tests?|conftest)\.py$/;
const LIBRARY =
  /^(requests(\.sessions)?(\.Session)?|httpx(\.(Async)?Client)?|aiohttp\.ClientSession|[\w.]*\.(Test|API|Flask|Quart)(Client|App)|(django|werkzeug)\.test\.(client\.)?(Async)?Client)$/;
/** Each takes the method, and then the URL. */
const GENERAL = new Set(["request", "generic", "stream"]);
const SENDERS = new Set([
  ...GENERAL,
  "get",
  "post",
  "put",
  "patch",
  "delete",
  "head",
  "options",
  "open",
  "websocket_connect",
  "assertRedirects",
]);
const NAMERS = /(^|[_:])(reverse(_lazy)?|redirect|resolve_url|url(_path)?_for)$|^jinja \w+:url$/;
const CLIENT_NAME = /(client|browser)\d*$|^client_/i;
/** These take URLs in order to answer them, or only to build a request. */
const NO_CLIENT = /mock|fake|stub|resp|rsps|cache|factory|^rf$|^m$|router/i;
const QUERY = /^(qs|query_?(string|params)|params)$/;
const OF_RESPONSE = /^(status_code|json|get_json|get_data|data|content|text|headers|raise_for_status)$/;

export const requests: Framework = {
  name: "requests",
  title: "Requests, HTTPX, aiohttp, test clients",
  covers: ["requests", "named routes"],
  family: "python",
  isUsedBy: (file) => imports(file, /^(requests|httpx|aiohttp|django|flask|quart|fastapi|starlette)(\.|$)/),
  concerns: () => true,

  markSupplied(file) {
    const { path, code } = file;
    // What a test calls a client is often a parameter about which nothing else is known.
    const sends = TEST_CODE.test(path) && code.sites.some(({ expr }) => maySend(expr) && !isLookUp(expr));
    code.isKeptWhole ||= sends;
    if (sends || imports(file, /^(requests|httpx|aiohttp)$/)) markWrappers(file);
  },

  routing(file, program) {
    const found: Request[] = [];
    const sent = new Set<Expr>();
    const calls = callsIn(file);
    for (const site of calls.filter(({ expr }) => maySend(expr))) {
      const { expr: call, owner, line } = site;
      const base = site.within?.annotations.includes(call) ? undefined : baseOf(call, file, program);
      // A test's own `post` passes on the address that it is given.
      const isHelper = base === undefined && TEST_CODE.test(file.path) && nameOf(receiverOf(call)!) === "self";
      if (base === undefined && !isHelper) continue;
      const method = methodOf(call, program);
      const given = (holder: Declaration): Expr[] => parametrized(holder, site, program);
      for (const url of originsOf(urlIn(call), program, given).flatMap((one) => variantsOf(one, program, given))) {
        // A query may follow, as in `reverse("name") + "?page=2"`.
        const start = url.op === "text" && /^\0(\?|$)/.test(url.name) ? originsOf(url.args[0], program)[0] : url;
        const name = start?.op === "call" ? routeNamedBy(start, file, program) : undefined;
        if (name) {
          found.push({ type: "request", owner, line, method, name, parameters: parametersIn(start!, program) });
          sent.add(start!);
        } else if (base !== undefined)
          found.push(...requestOf(site, method, completed(wholeUrl(base, url, file, program))));
      }
    }
    for (const { expr, owner, line } of calls) {
      const name = !sent.has(expr) && NAMERS.test(nameOf(calleeOf(expr))) && routeNamedBy(expr, file, program);
      if (name)
        found.push({ type: "request", owner, line, method: undefined, name, parameters: parametersIn(expr, program) });
    }
    const own = new Set(calls.map(({ expr }) => expr));
    const wrapped = requestsIn(file, program, (call) => {
      const base = maySend(call) && !own.has(call) ? baseOf(call, file, program) : undefined;
      return base === undefined
        ? undefined
        : { method: methodOf(call, program), url: wholeUrl(base, urlIn(call), file, program) };
    });
    // A test may serve a path itself, from a little application of its own.
    const marks =
      found.length > 0 && isTestCode(file)
        ? decorationsIn(file).filter(({ callee }) => callee.name === "route" || httpMethod(callee.name))
        : [];
    const served = new Set(marks.flatMap(({ mark }) => program.textOf(mark.args[0]) ?? []));
    return [...found.filter(({ url }) => url === undefined || !served.has(url)), ...wrapped];
  },
};

/** Those of `url_for("tin", pk=1)` and of `reverse("tin", kwargs={"pk": 1})`. */
function parametersIn(call: Expr, program: Program): string[] | undefined {
  const names = keysOf(argumentOf(call, -1, "kwargs") ?? call, program).filter((name) => name !== "args");
  return names.length > 0 ? names : undefined;
}

function isTestCode(file: CodeFile): boolean {
  return TEST_CODE.test(file.path) || imports(file, /^(django|rest_framework)\.test\b|\.testclient$/);
}

function maySend({ op, of, args }: Expr): boolean {
  return op === "call" && args.length > 0 && of!.op === "member" && SENDERS.has(of!.name);
}

/** As `options.get("name")` is. */
function isLookUp({ of, args: [first] }: Expr): boolean {
  return first!.op === "text"
    ? !/[/\0]/.test(first!.name) && !GENERAL.has(of!.name)
    : !CLIENT_NAME.test(nameOf(of!.of!));
}

function methodOf(call: Expr, program: Program): string | undefined {
  const { name } = calleeOf(call);
  const given = argumentOf(call, GENERAL.has(name) ? 0 : -1, "method");
  return httpMethod(name) ?? (given ? httpMethod(program.textOf(given)) : "GET");
}

/** What goes before a relative URL. Undefined if the receiver is no client. */
function baseOf(call: Expr, file: CodeFile, program: Program): string | Expr | undefined {
  const receiver = receiverOf(call)!;
  // Django's assertion fetches the page that it expects.
  if (calleeOf(call).name === "assertRedirects")
    return program.truthOf(argumentOf(call, 5, "fetch_redirect_response")) === false ? undefined : "";

  const origins = originsOf(receiver, program).map(entered);
  const types = [receiver, ...origins].flatMap((one) => program.libraryTypesOf(one));
  const isTest = isTestCode(file);
  if (types.some((type) => LIBRARY.test(type))) {
    const maker = origins.find(
      ({ op, of }) => op === "call" && program.libraryTypesOf(of!).some((type) => LIBRARY.test(type)),
    );
    const base = maker && program.entryOf(maker.args, "base_url");

    // A test's client is often bound to the application itself, under any host's name.
    const isBound = maker?.args.some(({ op, name }) => op !== "named" || /^(app|transport)$/.test(name));
    if (isTest && isBound) return program.textOf(base)?.replace(/^\w+:\/\/[^/]*/, "") ?? "";
    return base ?? (isTest || maker ? "" : HOLE);
  }
  const name = nameOf(receiver);
  if (!isTest || NO_CLIENT.test(name) || types.some((type) => NO_CLIENT.test(type))) return undefined;
  const isMade = origins.some(({ op, of }) => op === "call" && of!.name === "test_client");
  if (isMade || CLIENT_NAME.test(name)) return "";
  const isUnknown = program.definitionOf(calleeOf(call)) === undefined && calleeOf(call).name !== "open";
  // A store has these methods too, and is given a key.
  const isKey = /^[^/\0]*$/.test(program.textOf(urlIn(call)) ?? HOLE);
  const sendsMore = !isKey && (calleeOf(call).name !== "get" || call.args.some(({ op }) => op === "named"));
  return isUnknown && (sendsMore || answered(file, program).has(call)) ? "" : undefined;
}

/** What `with` was given. */
function entered(value: Expr): Expr {
  return value.op === "call" && /^__a?enter__$/.test(value.of!.name) ? value.of!.of! : value;
}

/** The calls whose results are read as responses are. */
function answered({ code }: CodeFile, program: Program): Set<Expr> {
  return program.once("responses", () => {
    const read = code.sites.filter(({ expr }) => expr.op === "member" && OF_RESPONSE.test(expr.name));
    const calls = code.sites.filter(({ expr }) => expr.op === "call" && OF_RESPONSE.test(expr.of!.name));
    const responses = [...read.map(({ expr }) => expr.of), ...calls.map(({ expr }) => expr.of!.of)];
    return new Set(responses.flatMap((response) => originsOf(response, program)));
  });
}

/** Whatever address a test puts first is its own server's, but a server's own code mostly calls others. */
function wholeUrl(base: string | Expr, url: Expr | undefined, file: CodeFile, program: Program): string | undefined {
  const read = (part: Expr | undefined): string | undefined =>
    isTestCode(file)
      ? program.textOf(part, (hole) => (QUERY.test(nameOf(hole)) ? "?" : undefined))
      : urlOf(part, program);
  return joinedUrl(typeof base === "string" ? base : (read(base) ?? HOLE), read(url));
}

function urlIn(call: Expr): Expr | undefined {
  const { name } = calleeOf(call);
  return (
    argumentOf(call, Number(GENERAL.has(name) || name === "assertRedirects"), "url") ?? argumentOf(call, -1, "path")
  );
}

/** The values that `pytest.mark.parametrize` gives to a test's parameter. */
function parametrized(holder: Declaration, { within }: Site, program: Program): Expr[] {
  if (!within?.parameters.includes(holder)) return [];
  return [...within.annotations, ...(within.container?.annotations ?? [])].flatMap((mark) => {
    if (mark.op !== "call" || calleeOf(mark).name !== "parametrize") return [];
    const names = textsOf(argumentOf(mark, 0, "argnames"), program).flatMap((text) => text.split(/, */));
    const position = names.indexOf(holder.name);
    return (position < 0 ? [] : (program.itemsOf(argumentOf(mark, 1, "argvalues")) ?? [])).flatMap((row) => {
      if (row.op === "call" && calleeOf(row).name === "param") return row.args[position] ?? [];
      return (names.length === 1 ? row : program.itemsOf(row)?.[position]) ?? [];
    });
  });
}
