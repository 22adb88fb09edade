/**
 * Holds a command line to what its command declares. citty alone accepts unknown flags and surplus arguments, and
 * keeps only the last of a repeated flag.
 *
 * @module
 */

import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import type { ArgDef, CommandDef } from "citty";
import { closest, distance } from "fastest-levenshtein";
import { UsageError } from "../base/errors.ts";
import type { Window } from "../query/call.ts";

/** Marks a flag that may be given several times, or a last positional argument that takes the rest. */
export const REPEATABLE = { repeatable: true } as const;

export const JSON_FLAG = { type: "boolean", description: "Print JSON" } as const;
export const PATH_ARGUMENT = {
  type: "positional",
  required: false,
  description: "The project's root (default: the project around the current folder)",
} as const;

/** The values of the repeatable flags that were given; a command gets them as its context's `data`. */
export type Lists = Record<string, string[] | undefined>;

type Declared = ArgDef & { name: string; alias?: string | string[]; repeatable?: boolean };

export function wantsHelp(rawArgs: string[]): boolean {
  const end = rawArgs.indexOf("--");
  return rawArgs.slice(0, end < 0 ? undefined : end).some((arg) => arg === "--help" || arg === "-h");
}

export function checkArguments(commandName: string, command: CommandDef, rawArgs: string[]): Lists {
  const wrong = (problem: string) => new UsageError(`${problem}; see "sextant ${commandName} --help"`);
  const declared = Object.entries(command.args ?? {}).map(([name, arg]): Declared => ({ ...arg, name }));
  const flags = new Map<string, Declared>();
  for (const arg of declared.filter(({ type }) => type !== "positional")) {
    for (const name of [arg.name, arg.alias ?? []].flat()) flags.set(name, arg);
  }
  const options = Object.fromEntries(
    [...flags].map(([name, { type }]) => [name, { type: type === "boolean" ? "boolean" : "string" } as const]),
  );

  const given: string[] = [];
  const lists: Lists = {};
  const seen = new Set<Declared>();
  for (const token of parseArgs({ args: rawArgs, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") given.push(token.value);
    if (token.kind !== "option") continue;
    const { rawName, value } = token;
    const flag = flags.get(token.name);
    if (!flag) {
      const near = nearestWord(token.name, [...flags.keys()]);
      const hint = near ? `did you mean --${near}?` : 'if it is an argument, put "--" before it';
      throw wrong(`Unknown flag "${rawArgs[token.index]}" (${hint})`);
    }
    if (flag.type === "boolean") {
      if (value !== undefined) throw wrong(`${rawName} takes no value`);
      continue;
    }
    if (!value || (!token.inlineValue && /^-\D/.test(value))) throw wrong(`${rawName} needs a value`);
    if (flag.repeatable) lists[flag.name] = [...(lists[flag.name] ?? []), value];
    else if (seen.has(flag)) throw wrong(`${rawName} can be given only once`);
    seen.add(flag);
  }

  const positionals = declared.filter(({ type }) => type === "positional");
  const missing = positionals.slice(given.length).find(({ required }) => required !== false);
  if (missing) throw wrong(`Missing ${missing.name.toUpperCase()}`);
  if (given.length > positionals.length && !positionals.at(-1)?.repeatable) {
    const surplus = given[positionals.length]!;
    const hint = positionals.length > 0 ? ` (${surplusHint(surplus, flags)})` : "";
    throw wrong(`Unexpected argument "${surplus}"${hint}`);
  }
  // An unset shell variable must not silently mean the current project.
  if (given.includes("")) throw wrong("An argument is empty");
  return lists;
}

/** `search WORDS src` is a habit from other tools. */
function surplusHint(surplus: string, flags: Map<string, Declared>): string {
  if (!existsSync(surplus)) return "quote an argument that has spaces";
  return flags.has("file") ? "a path goes after --file" : "give one path at a time";
}

/** The word that `given` is probably a slip for. A very short one is near to too many. */
export function nearestWord(given: string, words: string[]): string | undefined {
  const long = words.filter(({ length }) => length > 2);
  if (given.length <= 2 || long.length === 0) return undefined;
  const near = closest(given, long);
  return distance(given, near) <= 2 ? near : undefined;
}

export function oneOf<T extends string>(flag: string, given: string | undefined, choices: readonly T[]): T | undefined {
  const chosen = choices.find((choice) => choice === given);
  if (given === undefined || chosen !== undefined) return chosen;
  throw new UsageError(`Cannot use "${given}" for --${flag}: give one of ${choices.join(", ")}`);
}

export function wholeNumber(flag: string, given: string | undefined, least = 1): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d{1,15}$/.test(given) && Number(given) >= least) return Number(given);
  throw new UsageError(`Cannot use "${given}" for --${flag}: give a whole number of at least ${least}`);
}

/** Every line, unless a limit is given: a program that reads the output does not read the note on what is left out. */
export const WHOLE_LIST = Number.MAX_SAFE_INTEGER;

export function windowOf(flags: { limit?: string | undefined; offset?: string | undefined }, limit?: number): Window {
  return { limit: wholeNumber("limit", flags.limit) ?? limit, offset: wholeNumber("offset", flags.offset, 0) };
}
