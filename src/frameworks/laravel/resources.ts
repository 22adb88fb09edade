/** The routes that `Route::resource` and its kin stand for. */

import type { Expr } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import { textsOf } from "../kit/calls.ts";
import { singular } from "../kit/inflections.ts";

export const RESOURCE = /^(resources?|apiResources?|singletons?|apiSingletons?)$/;

interface Action {
  method: string;
  path: string;
  controller: Expr | undefined;
  action: string;
  name: string;
}

/** Each action's methods, whether it is about one item, and the end of its path. */
const ACTIONS: [action: string, methods: string, isOfItem: boolean, tail: string][] = [
  ["index", "GET", false, ""],
  ["create", "GET", false, "/create"],
  ["store", "POST", false, ""],
  ["show", "GET", true, ""],
  ["edit", "GET", true, "/edit"],
  ["update", "PUT PATCH", true, ""],
  ["destroy", "DELETE", true, ""],
];

/** `modifiers` are the calls that follow, such as `only`. */
export function resourceActions([call, ...modifiers]: Expr[], program: Program): Action[] {
  const { of, args } = call!;
  const isMany = of!.name.endsWith("s");
  const given = (key: string): Expr[] | undefined => {
    const entry = program.entryOf(args[isMany ? 1 : 2], key);
    return (
      modifiers.findLast(({ of }) => of!.name === key)?.args ?? (entry?.op === "unknown" ? undefined : entry && [entry])
    );
  };
  const [only, except] = ["only", "except"].map((key) => given(key)?.flatMap((arg) => textsOf(arg, program)));
  const isSingleton = /singleton/i.test(of!.name);
  const ofSingleton = given("creatable")
    ? /^(?!index)/
    : given("destroyable")
      ? /show|edit|update|destroy/
      : /show|edit|update/;
  const actions = ACTIONS.filter(
    ([action]) =>
      (only?.includes(action) ?? !(of!.name.startsWith("api") && /create|edit/.test(action))) &&
      !except?.includes(action) &&
      (!isSingleton || ofSingleton.test(action)),
  );
  const parameterOf = (part: string): string => {
    const [key, value] = given("parameter") ?? [];
    const own = program.textOf(program.textOf(key) === part ? value : program.entryOf(given("parameters")?.[0], part));
    return `{${(own ?? singular(part)).replaceAll("-", "_")}}`;
  };
  const nameOf = (base: string, action: string): string => {
    const own = modifiers.findLast(({ of, args }) => of!.name === "name" && program.textOf(args[0]) === action);
    const [names] = given("names") ?? [];
    const prefix = program.textOf(given("as")?.[0]);
    const usual = `${prefix ? `${prefix}.` : ""}${program.textOf(names) ?? base}.${action}`;
    return program.textOf(own?.args[1] ?? program.entryOf(names, action)) ?? usual;
  };
  const resources: [string | undefined, Expr | undefined][] = isMany
    ? (program.itemsOf(args[0]) ?? []).map(({ name, of }) => [name || undefined, of])
    : [[program.textOf(args[0]), args[1]]];

  return resources.flatMap(([written, controller]) => {
    if (written === undefined) return [];
    const [, folder = "", dotted = ""] = /^(.*\/)?(.*)/.exec(written.replace(/\/+$/, ""))!;
    const parents = dotted.split(".");
    const own = parents.pop()!;
    return actions.flatMap(([action, methods, isOfItem, tail]) => {
      const above = isOfItem && given("shallow") ? [] : parents;
      const item = isOfItem && !isSingleton ? `/${parameterOf(own)}` : "";
      const path = folder + [...above.flatMap((part) => [part, parameterOf(part)]), own].join("/") + item + tail;
      const name = nameOf([...above, own].join("."), action);
      return methods.split(" ").map((method) => ({ method, path, controller, action, name }));
    });
  });
}
