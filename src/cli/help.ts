/** Help, derived from what the commands declare. */
import { stripVTControlCharacters } from "node:util";
import { type CommandDef, renderUsage, type SubCommandsDef } from "citty";
import { closest, distance } from "fastest-levenshtein";
import { UsageError } from "../errors.ts";
import { VERSION } from "../version.ts";
import { COMMANDS } from "./commands.ts";
import { isFancy, print, STDOUT } from "./output.ts";

const SEXTANT: CommandDef = {
  meta: { name: "sextant", version: VERSION, description: "Index a codebase and serve it to coding agents and people" },
  subCommands: COMMANDS as SubCommandsDef,
};

export async function showHelp(command: CommandDef | undefined): Promise<void> {
  const usage = await (command ? renderUsage(command, SEXTANT) : renderUsage(SEXTANT));
  // citty colours its help whether or not a terminal shows it.
  print((isFancy(STDOUT) ? usage : stripVTControlCharacters(usage)).replace(/ +$/gm, "").trimEnd());
}

export function unknownCommand(name: string): UsageError {
  const list = 'run "sextant --help" for the commands';
  if (name.startsWith("-")) return new UsageError(`Expected a command before "${name}"; ${list}`);
  const near = closest(name, Object.keys(COMMANDS));
  return new UsageError(`Unknown command "${name}"; ${distance(name, near) <= 2 ? `try "${near}", or ` : ""}${list}`);
}
