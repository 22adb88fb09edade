/** Routes that annotations declare: a prefix on a class, and a mapping on each of its own or inherited methods. */
import { type Declaration, type Expr, Flag, HOLE } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { ANY_METHOD, type Endpoint, joinPaths, type Request, ROOT } from "../../facts/routing.ts";
import { calleeOf, symbolAt } from "./calls.ts";
import { requestOf } from "./requests.ts";

/** What an annotation on a method says. The path is in the notation of `src/facts/routing.ts`. */
export interface Mapping
  extends Pick<Endpoint, "method" | "path" | "name" | "ignoresCase" | "signatures">,
    Partial<Pick<Endpoint, "router">> {
  /** The class's prefix does not apply. */
  isAbsolute?: boolean | undefined;
}

/** Both are asked about declarations in any file. */
export interface ControllerRules {
  /** A class's prefixes: `[""]` for none, and `[]` if it serves nothing. */
  prefixesOf(controller: Declaration): string[];
  mappingsOf(method: Declaration, controller: Declaration): Mapping[];
  /** A method that overrides another, and has no mappings of its own, takes the other's. */
  overridesInherit?: boolean;
}

/** The endpoints of a file's classes, on the `ROOT` router. */
export function controllerEndpoints({ code }: CodeFile, program: Program, rules: ControllerRules): Endpoint[] {
  return code.declarations.flatMap((controller) => {
    const prefixes = controller.form === "class" ? rules.prefixesOf(controller) : [];
    if (prefixes.length === 0) return [];
    return mappedMethods(controller, program, rules).flatMap(([handler, mappings]) =>
      mappings.flatMap(({ isAbsolute, path, ...mapping }) =>
        (isAbsolute ? [""] : prefixes).map(
          (prefix): Endpoint => ({
            type: "endpoint",
            router: ROOT,
            ...mapping,
            path: joinPaths(prefix, path),
            line: handler.file === controller.file ? handler.line : controller.line,
            handler: symbolAt(handler),
          }),
        ),
      ),
    );
  });
}

/** The same annotations on a client's interface: each method sends a request. A prefix may start with a host. */
export function declaredRequests(file: CodeFile, program: Program, rules: ControllerRules): Request[] {
  const [own] = file.code.declarations;
  return controllerEndpoints(file, program, rules).flatMap(({ method, path, line, handler }) => {
    const owner = handler && handler.file === own!.file ? handler.key : 0;
    return requestOf({ owner, line }, method === ANY_METHOD ? "GET" : method, withHoles(path)).map((request) => ({
      ...request,
      isOutbound: true,
    }));
  });
}

/** A URL whose `{name}` parts are filled in as it is sent. */
export function withHoles(template: string): string {
  return template.replace(/\{[^{}]*\}/g, HOLE);
}

/** An annotation's name as it is written, and its arguments. */
export function partsOf(annotation: Expr): { name: Expr; args: Expr[] } {
  const isCall = annotation.op === "call" || annotation.op === "new";
  return isCall ? { name: calleeOf(annotation), args: annotation.args } : { name: annotation, args: [] };
}

/** A class's own overloads stay apart. Each hides the inherited methods that have its name and number of parameters. */
function mappedMethods(controller: Declaration, program: Program, rules: ControllerRules): [Declaration, Mapping[]][] {
  const methods = program.membersOf(controller).filter((one) => one.form === "function" && !one.is(Flag.constructor));
  const namesakes = Map.groupBy(methods, ({ name, parameters }) => `${name} ${parameters.length}`);
  return [...namesakes.values()].flatMap((all) => {
    const [nearest, ...hidden] = Map.groupBy(all, ({ container }) => container).values();
    return nearest!.map((method): [Declaration, Mapping[]] => {
      const overridden = rules.overridesInherit
        ? hidden.flatMap((others) => overriddenBy(method, nearest!, others))
        : [];
      const mappings = [method, ...overridden].map((one) => rules.mappingsOf(one, controller));
      return [method, mappings.find((found) => found.length > 0) ?? []];
    });
  });
}

/** Among overloads, the parameters' names tell which. */
function overriddenBy(method: Declaration, overloads: Declaration[], inherited: Declaration[]): Declaration[] {
  if (overloads.length === 1 && inherited.length === 1) return inherited;
  return inherited.filter(({ parameters }) => parameters.every(({ name }, i) => name === method.parameters[i]!.name));
}
