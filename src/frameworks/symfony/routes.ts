/** Symfony's routes: from attributes, annotations and YAML, below the prefixes that import them. */
import { type Declaration, type Expr, Flag } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { ANY_METHOD, type Endpoint, joinPaths, ROOT } from "../../facts/routing.ts";
import { httpMethod } from "../kit/calls.ts";
import { controllerEndpoints, type Mapping, partsOf } from "../kit/controllers.ts";
import { routePath } from "../kit/paths.ts";
import { actionOf, classesNamed } from "../kit/php.ts";
import { picking } from "../kit/signatures.ts";
import { entriesIn, placementsOf } from "./configuration.ts";

const ROUTE =
  /^(Symfony|Sensio)\\.*\\Route$|^FOS\\RestBundle\\Controller\\Annotations\\(Route|Get|Post|Put|Patch|Delete|Head|Options)$/;

interface Marked {
  paths: string[];
  methods: string[];
  name: string | undefined;
  option(group: string, parameter: string): Expr | undefined;
}

/** An HTTP method, written out or as a constant such as `Request::METHOD_GET`. */
export function methodNamedBy(value: Expr | undefined, program: Program): string | undefined {
  return httpMethod(program.textOf(value) ?? /^METHOD_(\w+)/.exec(value?.name ?? "")?.[1]);
}

function marksOn({ annotations }: Declaration, program: Program): Marked[] {
  return annotations.map(partsOf).flatMap(({ name: type, args }) => {
    const match = ROUTE.exec(program.libraryName(type) ?? "");
    if (!match) return [];
    const given = (key: string, position = -1): Expr | undefined =>
      program.entryOf(args, key) ?? (args[position]?.op === "named" ? undefined : args[position]);
    const all = (value: Expr | undefined): Expr[] => program.itemsOf(value) ?? (value ? [value] : []);
    const path = given("path", 0);
    const verb = httpMethod(match[2]);
    return {
      paths: path ? all(path).flatMap((item) => program.textOf(item) ?? []) : [""],
      methods: verb ? [verb] : all(given("methods")).flatMap((item) => methodNamedBy(item, program) ?? []),
      name: program.textOf(given("name", 1)),
      option: (group: string, parameter: string) => program.entryOf(given(group), parameter),
    };
  });
}

/** Parameters at the end that have a default may be left out. */
function pathOf(
  written: string,
  patternOf: (name: string) => string | undefined,
  hasDefault: (name: string) => boolean,
): string {
  const path = written.replace(/\{!?(\w+)(?::[\w.]+)?(?:<(.*?)>)?(\?[^}]*)?\}/g, (_, name, inline, given) => {
    const pattern: string = inline ?? patternOf(name) ?? "";
    const isDigits = /^(\\d\+|\[0-9\]\+|\[1-9\](\\d|\[0-9\])\*)$/.test(pattern);
    return /^\.[*+]$/.test(pattern)
      ? `{*${name}}`
      : `{${name}${isDigits ? ":int" : ""}${given || hasDefault(name) ? "?" : ""}}`;
  });
  const optional = path.search(/(\/\{[^{}]*\?\})*$/);
  return routePath(path.slice(0, optional).replaceAll("?}", "}") + path.slice(optional), "braces");
}

/** A value of a plain type comes from the path, unless an attribute or a listener gives it. */
function scalarsOf(action: Declaration, hasDefault: (name: string) => boolean): Endpoint["signatures"] {
  return picking(action, (parameter) => {
    const name = parameter.name.slice(1);
    const isPlain = parameter.type?.op !== "module" && parameter.annotations.length === 0 && !name.startsWith("_");
    return isPlain ? { name, isOptional: parameter.is(Flag.optional) || hasDefault(name) } : undefined;
  });
}

function defaultName(controller: Declaration, method: Declaration): string {
  const name = `${controller.name.replaceAll("\\", "_")}_${method.name}`.toLowerCase();
  return name
    .replace(/(bundle|controller)_/g, "_")
    .replace(/action$/, "")
    .replaceAll("__", "_");
}

export function attributeEndpoints(file: CodeFile, program: Program): Endpoint[] {
  const mayServe = ({ annotations, form, name }: Declaration): boolean =>
    annotations.some((mark) => /^(Route|Get|Post|Put|Patch|Delete)$/.test(partsOf(mark).name.name)) ||
    (form === "class" && name.endsWith("Controller"));
  if (!file.code.declarations.some(mayServe)) return [];
  return placementsOf(file.path, program.project).flatMap(({ prefix, namePrefix }) =>
    controllerEndpoints(file, program, {
      prefixesOf: (controller) => (controller.is(Flag.abstract | Flag.interface) ? [] : [routePath(prefix, "braces")]),
      mappingsOf(method, controller): Mapping[] {
        const [own, ofClass] = [marksOn(method, program), marksOn(controller, program)];
        const isInvoked = own.length === 0 && method.name === "__invoke";
        const outer = isInvoked ? undefined : ofClass[0];
        return (isInvoked ? ofClass : own).flatMap((mark) => {
          const option = (group: string, name: string): Expr | undefined =>
            mark.option(group, name) ?? outer?.option(group, name);
          const hasDefault = (name: string): boolean =>
            option("defaults", name) !== undefined ||
            method.parameters.some((one) => one.name === `$${name}` && one.is(Flag.optional));
          const methods = [...new Set([...mark.methods, ...(outer?.methods ?? [])])];
          const name = namePrefix + (outer?.name ?? "") + (mark.name ?? defaultName(controller, method));
          return mark.paths.flatMap((written, at) => {
            const whole = (outer?.paths[at] ?? outer?.paths[0] ?? "") + written;
            const path = pathOf(whole || "/", (key) => program.textOf(option("requirements", key)), hasDefault);
            return (methods.length > 0 ? methods : [ANY_METHOD]).map((verb) => ({
              method: verb,
              path,
              name,
              signatures: scalarsOf(method, hasDefault),
            }));
          });
        });
      },
    }),
  );
}

export function configuredEndpoints({ path: file }: CodeFile, program: Program): Endpoint[] {
  const placements = placementsOf(file, program.project);
  return entriesIn(file, program.project).flatMap(({ name, line, values }) => {
    const paths = [...values].flatMap(([key, texts]) => (/^path(\.|$)/.test(key) ? texts : []));
    const [type, action = "__invoke"] =
      (values.get("controller") ?? values.get("defaults._controller"))?.[0]?.split(/::?/) ?? [];
    const [controller] = type?.includes("\\") ? classesNamed(type, file, program) : [];
    const served = type?.includes("\\")
      ? actionOf(controller, action, program, (method) => scalarsOf(method, (key) => values.has(`defaults.${key}`)))
      : { handler: undefined };
    const methods = values
      .get("methods")
      ?.flatMap((text) => text.split(/\W+/).flatMap((word) => httpMethod(word) ?? []));
    return paths.flatMap((written) => {
      const path = pathOf(
        written,
        (key) => values.get(`requirements.${key}`)?.[0],
        (key) => values.has(`defaults.${key}`),
      );
      return placements.flatMap(({ prefix, namePrefix }) =>
        (methods?.length ? methods : [ANY_METHOD]).map(
          (method): Endpoint => ({
            type: "endpoint",
            router: ROOT,
            method,
            path: joinPaths(routePath(prefix, "braces"), path),
            line,
            ...served,
            name: namePrefix + name,
          }),
        ),
      );
    });
  });
}
