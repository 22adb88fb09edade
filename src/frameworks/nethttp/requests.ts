/** The requests that `net/http` and `httptest` send. */
import { spelledName } from "../../facts/expr.ts";
import { type Declaration, type Expr, type Site, Space } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import type { Request } from "../../facts/routing.ts";
import { calleeOf, callsIn, receiverOf, symbolAt } from "../kit/calls.ts";
import { requestTo } from "../kit/requests.ts";
import { methodIn } from "./routers.ts";

const SENDS = /^(NewRequest(WithContext)?|Get|Head|Post(Form)?)$/;
const SENDER = /^(net\/)?(http|(http\/)?httptest)\.((Default)?Client\.)?\w+$/;

export function maySend({ expr }: Site): boolean {
  return expr.op === "call" && SENDS.test(expr.of!.name) && (expr.of!.name !== "Get" || expr.of!.of?.name !== "Header");
}

export function requestsIn(file: CodeFile, program: Program): Request[] {
  return callsIn(file)
    .filter(maySend)
    .flatMap((site) => {
      const [callee, receiver] = [calleeOf(site.expr), receiverOf(site.expr)];
      // `server.Client()`, of a test's server.
      const isTestClient =
        receiver?.op === "call" && calleeOf(receiver).name === "Client" && receiver.args.length === 0;
      if (!isTestClient && !SENDER.test(program.libraryName(callee) ?? "")) return [];
      const [first, second] = site.expr.args.slice(Number(callee.name.endsWith("WithContext")));
      // A test that only needs some request asks for the root, and gives it to a handler of its own.
      if (file.path.endsWith("_test.go") && /^\/(\?|$)/.test(program.textOf(second) ?? "")) return [];
      if (!callee.name.startsWith("New"))
        return requestTo(site, callee.name.replace("Form", "").toUpperCase(), first, program);
      const fate = file.path.endsWith("_test.go") ? fateOf(site, file, program) : "sent";
      const requests = fate === "kept" ? [] : requestTo(site, methodIn(first, program), second, program);
      return fate === "sent" ? requests : requests.map((request) => ({ ...request, mayBeUnsent: true }));
    });
}

/** A request that a test hands only to what it tests, or only puts in a context, passes through no router. */
function fateOf(made: Site, file: CodeFile, program: Program): "sent" | "kept" | "unknown" {
  const { takers, senders, contexts } = program.once("takers of requests", () => {
    const calls = callsIn(file);
    const given = calls.flatMap(({ expr }) => expr.args.map((arg) => ({ call: expr, made: originOf(arg) })));
    return {
      takers: Map.groupBy(given, ({ made }) => made),
      senders: new Set(calls.flatMap(({ expr, owner }) => (sends(expr, program) ? owner : []))),
      contexts: new Set(
        file.code.sites.flatMap(({ expr, line }) => (expr.name === "Request" && expr.space !== Space.type ? line : [])),
      ),
    };
  });
  const calls = takers.get(made.expr)?.map(({ call }) => call) ?? [];
  const callees = calls.map((call) => program.definitionOf(calleeOf(call)));
  const isHelper = (callee: Declaration | undefined): boolean =>
    !!callee && program.pathOf(callee) === file.path && senders.has(callee.key);
  if (calls.some((call) => sends(call, program)) || callees.some(isHelper)) return "sent";
  const isTested = (callee: Declaration | undefined): boolean =>
    Boolean(callee && symbolAt(callee) && !/test/i.test(program.pathOf(callee)));
  const isKept = calls.length > 0 ? callees.every(isTested) : contexts.has(made.line) && !senders.has(made.owner);
  return isKept ? "kept" : "unknown";
}

/** To a router or a client. A function that is converted to a handler is neither. */
function sends(call: Expr, program: Program): boolean {
  const { name } = calleeOf(call);
  if (name !== "ServeHTTP") return /^(Do|RoundTrip|HandleContext|Test)$/.test(name);
  const handler = receiverOf(call);
  return !handler || spelledName(program.originOf(handler)) !== "HandlerFunc";
}

function originOf(argument: Expr): Expr | undefined {
  const value = argument.op === "local" ? argument.declarations[0]!.value : argument;
  if (value?.op === "call" && /^(WithContext|Clone)$/.test(value.of!.name) && value.of!.of)
    return originOf(value.of!.of);
  return value?.op === "index" ? value.of : value;
}
