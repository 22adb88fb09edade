/** The mappings of Spring's controllers, and those of the interfaces that it turns into clients. */
import { spelledName } from "../../facts/expr.ts";
import { type Declaration, Flag } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { ANY_METHOD, joinPaths, type RoutingFact, type Signature } from "../../facts/routing.ts";
import { httpMethod } from "../kit/calls.ts";
import { type ControllerRules, controllerEndpoints, declaredRequests } from "../kit/controllers.ts";
import { attributeOf, attributeTexts, isConcrete, isWaived, type Mark, markNamed, marksOf } from "../kit/marks.ts";
import { routePath, routePrefix } from "../kit/paths.ts";
import { picking } from "../kit/signatures.ts";
import { withSettings } from "./settings.ts";

const WEB =
  /^org\.springframework\.(web\.bind\.annotation\.(\w+Mapping|RestController)|web\.service\.annotation\.\w+Exchange|stereotype\.Controller|data\.rest\.webmvc\.\w+Controller|cloud\.(netflix\.|open)feign\.FeignClient)$/;
const MAPPING = /^(?:Request|Http|(Get|Post|Put|Patch|Delete))(Mapping|Exchange)$/;
const VARIABLE = /^org\.springframework\.web\.bind\.annotation\.PathVariable$/;
const PATH = ["value", "path", "url"];

export function mappedRoutes(file: CodeFile, program: Program): RoutingFact[] {
  const marksAbove = (type: Declaration): Mark[] =>
    program.lineageOf(type).flatMap((one) => marksOf(one, WEB, program));
  const filled = (written: string): string => withSettings(written, file.path, program);
  const pathsIn = (mark: Mark | undefined): string[] => {
    const paths = attributeTexts(mark, PATH, program).map(filled);
    return paths.length > 0 ? paths : [""];
  };
  const mappingIn = (marks: Mark[]): Mark | undefined => marks.find(({ name }) => MAPPING.test(name));

  const mappingsOf: ControllerRules["mappingsOf"] = (method, controller) => {
    const mark = mappingIn(marksOf(method, WEB, program));
    if (!mark) return [];
    const verbs = [...verbsOf(mark, program), ...verbsOf(mappingIn(marksAbove(controller)), program)];
    const signatures = pathVariablesOf(method, program);
    return [...new Set(verbs.length > 0 ? verbs : [ANY_METHOD])].flatMap((verb) =>
      pathsIn(mark).map((path) => ({ method: verb, path: springPath(path), signatures })),
    );
  };
  const served = (type: Declaration): string[] => {
    const marks = isConcrete(type) ? marksAbove(type) : [];
    // A client's fallback implements the client, and serves nothing.
    const own = marksOf(type, WEB, program);
    if (!marks.some(({ name }) => name.endsWith("Controller")) && !(isConcrete(type) && mappingIn(own))) return [];
    return pathsIn(mappingIn(marks)).map((path) => routePrefix(path, "braces")!);
  };
  const asked = (type: Declaration): string[] => {
    if (!type.is(Flag.interface)) return [];
    const marks = marksAbove(type);
    const feign = markNamed("FeignClient", marks);
    const exchanges = (method: Declaration): boolean =>
      marksOf(method, WEB, program).some(({ name }) => name.endsWith("Exchange"));
    if (!feign && !program.membersOf(type).some(exchanges)) return [];
    const [url = "", path = ""] = ["url", "path"].map((name) =>
      filled(attributeTexts(feign, [name], program)[0] ?? ""),
    );
    const host = url && !/^\0|\/\//.test(url) ? `//${url}` : url;
    return [joinPaths(joinPaths(host, path), pathsIn(mappingIn(marks))[0])];
  };
  return [
    ...controllerEndpoints(file, program, { prefixesOf: served, mappingsOf, overridesInherit: true }),
    ...declaredRequests(file, program, { prefixesOf: asked, mappingsOf, overridesInherit: true }),
  ];
}

function pathVariablesOf(method: Declaration, program: Program): Signature[] | undefined {
  const pickOf = (parameter: Declaration) => {
    const [mark] = marksOf(parameter, VARIABLE, program);
    const type = spelledName(parameter.type);
    if (!mark || type.endsWith("Map")) return undefined;
    const name = attributeTexts(mark, ["value", "name"], program)[0] || parameter.name;
    return { name, isOptional: type === "Optional" || isWaived(parameter, mark, program) };
  };
  // The facts do not say which of Kotlin's types take null.
  return picking(method, pickOf, { isCertain: program.pathOf(method).endsWith(".java") });
}

/** One star stands for one segment, and two for the rest. */
export function springPath(written: string): string {
  return routePath(written.replace(/(?<=^|\/)\*(?=\/|$)/g, "{any}").replace(/^\*\*$/, "/**"), "braces");
}

function verbsOf(mark: Mark | undefined, program: Program): string[] {
  const named = httpMethod(MAPPING.exec(mark?.name ?? "")?.[1]);
  if (named) return [named];
  return attributeOf(mark, ["method"], program).flatMap(
    (verb) => httpMethod(program.textOf(verb) ?? spelledName(verb)) ?? [],
  );
}
