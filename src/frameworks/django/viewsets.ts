/** The routes that a router of Django REST framework gives to a view set. */
import { local } from "../../facts/expr.ts";
import { type Declaration, type Expr, UNKNOWN } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import type { Endpoint, RouterId } from "../../facts/routing.ts";
import { argumentOf, calleeOf, httpMethod, nameOf, receiverOf, symbolAt, textsOf } from "../kit/calls.ts";
import { memberNamed, methodsOf } from "../kit/decorators.ts";
import { routePath } from "../kit/paths.ts";
import { signaturesOf } from "../kit/signatures.ts";
import { originsOf } from "../kit/values.ts";

const ROUTER = /^rest_framework\w*\.(routers\.)?\w*Router$/;

/** A view is given the request first. */
export const PASSING = { leading: 1, plain: /^(django\.(views|contrib|db)|rest_framework|drf_\w+)\./ };

/** Each action's method, whether it is for one object, and the library's classes that have it. */
const ACTIONS: [action: string, method: string, isDetail: boolean, bases: RegExp][] = [
  ["list", "GET", false, /ModelViewSet$|\.List\w*(Mixin|APIView)$/],
  ["create", "POST", false, /\.ModelViewSet$|Create\w*(Mixin|APIView)$/],
  ["retrieve", "GET", true, /ModelViewSet$|Retrieve\w*(Mixin|APIView)$/],
  ["update", "PUT", true, /\.ModelViewSet$|Update\w*(Mixin|APIView)$/],
  ["partial_update", "PATCH", true, /\.ModelViewSet$|Update\w*(Mixin|APIView)$/],
  ["destroy", "DELETE", true, /\.ModelViewSet$|Destroy\w*(Mixin|APIView)$/],
];

/** `call` is `router.register(prefix, ViewSet)`. */
export function viewSetEndpoints(call: Expr, router: RouterId, line: number, program: Program): Endpoint[] {
  const receiver = receiverOf(call)!;
  if (!program.libraryTypesOf(receiver).some((type) => ROUTER.test(type))) return [];
  const written = program.textOf(argumentOf(call, 0, "prefix"));
  const type = program.classOf(argumentOf(call, 1, "viewset") ?? UNKNOWN);
  if (written === undefined || !type) return [];

  const setting = (name: string): Expr | undefined => memberNamed(type, name, program)?.value;
  const maker = originsOf(receiver, program).find(({ op }) => op === "call");
  const slash = program.truthOf(program.entryOf(maker?.args, "trailing_slash")) === false ? "" : "/";
  const lookup = program.textOf(setting("lookup_url_kwarg") ?? setting("lookup_field")) ?? "pk";
  const base =
    program.textOf(argumentOf(call, 2, "basename")) ?? nameOf(modelIn(setting("queryset")) ?? UNKNOWN).toLowerCase();
  const allowed = textsOf(setting("http_method_names"), program).map(httpMethod);
  const prefix = [...parentParts(maker, program), pathOf(written)];

  const endpoints: Endpoint[] = [];
  const add = (method: string, isDetail: boolean, tail: string, name: string, member?: Declaration): void => {
    if (allowed.length > 0 && !allowed.includes(method)) return;
    const path = [...prefix, isDetail ? `{${lookup}}` : "", tail].filter(Boolean).join("/");
    const at = symbolAt(member);
    const served = {
      handler: symbolAt(type),
      servedBy: at && [{ ...at, method }],
      signatures: signaturesOf([member ?? type], program, PASSING),
    };
    endpoints.push({
      type: "endpoint",
      router,
      method,
      path: path && path + slash,
      line,
      name: base ? `${base}-${name}` : undefined,
      ...served,
    });
  };

  const members = methodsOf(type, program);
  const bases = program.libraryTypesOf(local(type));
  for (const [action, method, isDetail, givers] of ACTIONS) {
    const member = members.find(({ name }) => name === action);
    if (member || bases.some((name) => givers.test(name)))
      add(method, isDetail, "", isDetail ? "detail" : "list", member);
  }
  for (const member of members) {
    // `@action_name.mapping.delete` gives an action one more method.
    const mapping = member.annotations.find(({ op, of }) => op === "member" && of!.name === "mapping");
    const action = mapping ? members.find(({ name }) => name === nameOf(mapping.of!.of!)) : member;
    const mark = action?.annotations.find((one) => one.op === "call" && nameOf(calleeOf(one)) === "action");
    if (!action || !mark) continue;
    const listed = mapping ? [mapping.name] : textsOf(argumentOf(mark, 0, "methods"), program);
    const tail = pathOf(program.textOf(argumentOf(mark, 2, "url_path")) ?? action.name);
    const name = program.textOf(argumentOf(mark, 3, "url_name")) ?? action.name.replaceAll("_", "-");
    for (const method of listed.length > 0 ? listed.flatMap((word) => httpMethod(word) ?? []) : ["GET"])
      add(method, program.truthOf(argumentOf(mark, 1, "detail")) === true, tail, name, member);
  }
  return endpoints;
}

function pathOf(written: string): string {
  return routePath(written, /(?<!\?P)</.test(written) ? "angles" : "regex");
}

/** A nested router is made as `NestedSimpleRouter(parent, "shelves", lookup="shelf")`. */
function parentParts(maker: Expr | undefined, program: Program, depth = 0): string[] {
  const prefix = maker && depth < 4 ? program.textOf(argumentOf(maker, 1, "parent_prefix")) : undefined;
  if (prefix === undefined) return [];
  const parent = originsOf(argumentOf(maker!, 0, "parent_router"), program).find(({ op }) => op === "call");
  const lookup = program.textOf(program.entryOf(maker!.args, "lookup")) ?? "nested";
  return [...parentParts(parent, program, depth + 1), pathOf(prefix), `{${lookup}_pk}`];
}

/** `Book`, for `models.Book.objects.all()`. */
export function modelIn(query: Expr | undefined): Expr | undefined {
  for (let part = query; part; part = part.of) if (/^[A-Z]/.test(nameOf(part))) return part;
  return undefined;
}
