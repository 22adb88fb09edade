/** Calls that send a request. A library's builders have no known types, so a chain is judged by how it starts. */
import { isTestSource } from "../../../grammars/java/modules.ts";
import { spelledName } from "../../facts/expr.ts";
import { type Expr, HOLE } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { joinPaths, type Request } from "../../facts/routing.ts";
import { calleeOf, callsIn, chainOf, httpMethod, imports, receiverOf } from "../kit/calls.ts";
import { withHoles } from "../kit/controllers.ts";
import { requestOf } from "../kit/requests.ts";

/** A client's type, or the class of the function that starts a request. */
const CLIENT =
  /(^|\.)((MockMvc|RestDocumentation)RequestBuilders|MockMvc(Tester)?|(Test)?RestTemplate|RestOperations|Web(Test)?Client|Rest(Test)?Client|RestAssured(MockMvc)?|RequestSpecification|RequestEntity)(\.|$)|^io\.ktor\.client\.HttpClient/;
const SENDS = /^(get|post|put|patch|delete|head|options)(For(Object|Entity|Location|Headers|Allow))?$/;
const TAKES_METHOD = /^(exchange|execute|request|method)$/;
const SETS_BASE = /^(baseUrl|baseUri|rootUri|basePath)$/;

export function calledRequests(file: CodeFile, program: Program): Request[] {
  const calls = callsIn(file);
  const hasKtor = imports(file, /^io\.ktor\.client\.request\b/);
  const isClient = (value: Expr | undefined, depth = 0): boolean => {
    if (!value || depth > 30) return false;
    const named = value.op === "call" ? calleeOf(value) : value;
    const held = program.holderOf(named) ?? program.definitionOf(named);
    const types = [...program.libraryTypesOf(value), ...(held ? [] : program.possibleNames(named))];
    if (types.some((type) => CLIENT.test(type)) && !program.classOf(value)) return true;
    // The client of `testApplication { }` is a member of a receiver that is not known.
    if (hasKtor && !held?.type && /^(client|createClient|HttpClient)$/.test(spelledName(named))) return true;
    return isClient(held ? held.value : value.op === "call" ? receiverOf(value) : undefined, depth + 1);
  };
  const baseIn = (call: Expr): string | undefined => {
    const name = spelledName(call);
    const isBase =
      SETS_BASE.test(name) || (name === "create" && /^(Web|Rest)Client$/.test(spelledName(receiverOf(call))));
    return isBase && call.args[0] ? (program.textOf(call.args[0]) ?? HOLE) : undefined;
  };
  const sends = calls.flatMap((site) => {
    const { method, url } = sentBy(site.expr) ?? {};
    return url && isClient(receiverOf(site.expr) ?? site.expr) ? { site, method, url } : [];
  });
  // Quarkus would put the path of the resource under test before each URL.
  if (sends.length === 0 || imports(file, /\.TestHTTPEndpoint$/)) return [];
  // A client is most often set up in a constructor, which no value leads back to.
  const chained = new Set(sends.flatMap(({ site }) => chainOf(site.expr)));
  const shared = [...new Set(calls.flatMap(({ expr }) => (chained.has(expr) ? [] : (baseIn(expr) ?? []))))];
  const isOutbound = !isTestSource(file.path);

  return sends.flatMap(({ site, method, url }) => {
    const written = urlOf(url, program);
    if (written === undefined) return [];
    const own = chainOf(site.expr).flatMap((link) => baseIn(link) ?? []);
    const bases = /^(\w+:)?\/\/|^\0/.test(written) ? [] : own.length > 0 ? own : shared;
    if (bases === shared && shared.length > 1) return [];
    const whole = withHoles([...bases, written].reduce((base, path) => joinPaths(base, path)));
    return requestOf(site, method, whole).map((request) => ({ ...request, isOutbound }));
  });
}

function sentBy(call: Expr): { method: string | undefined; url: Expr | undefined } | undefined {
  const name = spelledName(call);
  const { args } = call;
  const verb = httpMethod(SENDS.exec(name)?.[1]);
  if (verb) return { method: verb, url: args[0] };
  if (name === "uri") {
    const before = receiverOf(call);
    const method = before?.op === "call" ? sentBy(before)?.method : undefined;
    return method ? { method, url: args[0] } : undefined;
  }
  if (name !== "multipart" && !TAKES_METHOD.test(name)) return undefined;
  const given = args.slice(0, 2).find((arg) => httpMethod(spelledName(arg)));
  const method = given ? httpMethod(spelledName(given)) : name === "multipart" ? "POST" : undefined;
  return { method, url: args.find((arg) => arg !== given) };
}

/** Also through `URI.create(…)` and a builder's `path(…)`, which may be in a lambda. */
function urlOf(value: Expr, program: Program, depth = 0): string | undefined {
  const text = program.textOf(value);
  if (text !== undefined || depth > 20) return text;
  const inner = (part: Expr | undefined): string | undefined => part && urlOf(part, program, depth + 1);
  if (value.op === "local") return inner(value.declarations.length === 1 ? value.declarations[0]!.value : undefined);
  if (value.op !== "call" && value.op !== "new") return undefined;
  const name = spelledName(value);
  if (/^(URI|create|from(HttpUrl|UriString|Path))$/.test(name)) return inner(value.args[0]);
  if (name === "path") return (inner(receiverOf(value)) ?? "") + (inner(value.args[0]) ?? HOLE);
  return /^(build(AndExpand)?|query\w*|encode|expand|toUri(String)?)$/.test(name)
    ? inner(receiverOf(value))
    : undefined;
}
