/** The routes whose handlers no longer take their paths' parameters, and the requests that name others than they have. */
import { snake } from "../../base/cases.ts";
import { parametersOf, type Route, type Signature, shownPath } from "../../facts/routing.ts";
import type { Misfit } from "../../resolve/faults/arguments.ts";
import { startsOf } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { type RouteChange, shapeOf } from "./routes.ts";

interface Call {
  route: Route;
  signature: Signature;
  passed: string[];
}

type NamedMisfit = Extract<Misfit, { parameter: string }>;

/**
 * Only a parameter that the handler was passed, and took, proves a break. A decorator, a hook or a mount may supply or
 * consume any other.
 */
export function misfitHandlers(comparison: Comparison, { before, after }: RouteChange): Fault[] {
  const earlier = Map.groupBy(callsOf(before), ({ signature: { file, key } }) => `${file} ${key}`);
  const paths = new Map([...comparison.after.files.values()].map(({ id, path }) => [id, path]));
  return callsOf(after).flatMap((call): Fault[] => {
    const { route, signature } = call;
    const old = earlier.get(`${signature.file} ${signature.key}`) ?? [];
    const home = paths.get(signature.file)!;
    const fault = (misfit: NamedMisfit, isProven: boolean): Fault => {
      const handler = comparison.now.at(home)?.code.declarations.find(({ key }) => key === signature.key);
      const subject = [handler?.container?.name, handler?.name].filter(Boolean).join(".") || shownPath(route.path);
      return { kind: "arguments", file: route.filePath, line: route.line, subject, misfit, isProven };
    };
    const lost = old
      .filter((one) => shapeOf(one.route) === shapeOf(route))
      .flatMap(({ passed }) => passed.filter((name) => !call.passed.includes(name)));
    const wasTaken = (name: string): boolean =>
      old.some((one) => one.passed.includes(name) && one.signature.names.includes(name));
    const found = misfitsOf(call).flatMap((misfit) => {
      const { cause, parameter } = misfit;
      if (old.some((one) => misfitsOf(one).some((was) => was.cause === cause && was.parameter === parameter)))
        return [];
      const isRenamed = cause === "unknown" && lost.some(wasTaken);
      if (isRenamed || wasTaken(parameter)) return fault(misfit, !!signature.isCertain && !route.path.includes("{…}"));
      return signature.isCertain || signature.picks ? fault(misfit, false) : [];
    });
    // It may still look for one that is gone among the rest, or now always get its default.
    const parameter = found.length === 0 && lost.find((name) => mayStillWant(comparison, home, signature, name));
    return parameter ? [fault({ cause: "missing", parameter }, false)] : found;
  });
}

/** One that is merely left over is an error to some frameworks, and a query to others. */
export function misfitRequests({ earlier, later, facts }: RouteChange): Fault[] {
  return [...facts].flatMap(([file, own]) =>
    own.flatMap((request): Fault | [] => {
      if (request.type !== "request" || !request.name || !request.parameters) return [];
      const { name, method, line, parameters } = request;
      const [was, is] = [earlier, later].map((matcher) =>
        matcher.named(name, method).routes.map(({ path }) => parametersOf(path)),
      ) as [string[][], string[][]];
      const isGiven = (wanted: string[]): boolean => wanted.every((one) => parameters.includes(one));
      const parameter = is.length > 0 && was.find(isGiven)?.find((one) => !is.flat().includes(one));
      if (!parameter) return [];
      const misfit = { cause: "unknown", parameter } as const;
      return { kind: "arguments", file, line, subject: `the route ${name}`, misfit, isProven: !is.some(isGiven) };
    }),
  );
}

function callsOf(routes: Route[]): Call[] {
  return routes.flatMap((route) =>
    (route.signatures ?? []).map((signature) => {
      const spelled = (name: string): string =>
        (signature.takesSnakeCase && signature.names.find((own) => snake(own) === name)) || name;
      return { route, signature, passed: parametersOf(route.path).map(spelled) };
    }),
  );
}

function misfitsOf({ signature: { names, required, takesAny }, passed }: Call): NamedMisfit[] {
  const unknown = takesAny ? [] : passed.filter((name) => !names.includes(name));
  return [
    ...unknown.map((parameter) => ({ cause: "unknown" as const, parameter })),
    ...required.flatMap((parameter) => (passed.includes(parameter) ? [] : { cause: "missing" as const, parameter })),
  ];
}

/** Its file spells the name as often as before, or the handler does, or a string in the class around it. */
function mayStillWant(comparison: Comparison, path: string, { key, picks, names }: Signature, name: string): boolean {
  if (picks) return names.includes(name);
  const { before, after } = comparison.changes.get(path) ?? {};
  const own = after?.outline.symbols.find((symbol) => symbol.key === key);
  if (!before || !after || !own) return true;
  const { lines, outline } = after;
  const count = (text: string): number => startsOf(name, text).length;
  const around = outline.symbols[own.parent] ?? own;
  return (
    count(lines.text) >= count(before.lines.text) ||
    count(lines.slice(own.start, own.end)) > 0 ||
    new RegExp(`["']${name}["']`).test(lines.slice(around.start, around.end))
  );
}
