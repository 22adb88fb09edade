/** Keeps Sextant's block, between two sentinels, in the files that agents read at their start. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Client, ClientName } from "./clients.ts";
import { editFile } from "./config/file.ts";
import { appendLines, ConfigProblem, lineEndOf, removeLines, splice } from "./config/text.ts";
import type { Change } from "./entries.ts";
import { INSTRUCTIONS } from "./guides.ts";

const START = "<!-- sextant:start -->";
const END = "<!-- sextant:end -->";

export const SHARED_INSTRUCTIONS = "AGENTS.md";
export const OWN_INSTRUCTIONS: Partial<Record<ClientName, string>> = {
  "gemini-cli": "GEMINI.md",
  "claude-code": "CLAUDE.md",
};

/** `CLAUDE.md` is never created: it would hide the project's `AGENTS.md` from Claude Code. */
export function instructionFiles(root: string, clients: Client[]): string[] {
  const isWanted = (file: string): boolean =>
    existsSync(join(root, file)) || (file === "GEMINI.md" && clients.some(({ name }) => name === "gemini-cli"));
  return [SHARED_INSTRUCTIONS, ...Object.values(OWN_INSTRUCTIONS).filter(isWanted)];
}

export function installInstructions(root: string, file: string, { dryRun }: { dryRun?: boolean }): Change[] {
  const path = join(root, file);
  const lines = [START, ...INSTRUCTIONS.split("\n"), END];
  const edit = (text: string | undefined): string => {
    const block = text && findBlock(text);
    return block ? splice(text, block.start, block.end, lines.join(lineEndOf(text))) : appendLines(text, lines);
  };
  return [{ path, outcome: editFile(path, edit, { dryRun, within: root }) }];
}

export function removeInstructions(root: string, file: string, { dryRun }: { dryRun?: boolean }): Change[] {
  const path = join(root, file);
  const edit = (text: string | undefined): string | undefined => {
    const block = text && findBlock(text);
    return block ? removeLines(text, block.start, block.end, true) || undefined : text;
  };
  return [{ path, outcome: editFile(path, edit, { dryRun, within: root }) }];
}

/** With a sentinel missing or doubled, any guess at the block's extent could take the user's text with it. */
function findBlock(text: string): { start: number; end: number } | undefined {
  const [start, end, extra] = text.matchAll(new RegExp(`^(${START}|${END})(?=[ \\t]*$)`, "gm"));
  if (!start) return undefined;
  if (start[0] === START && end?.[0] === END && !extra) return { start: start.index, end: end.index + END.length };
  throw new ConfigProblem(text, start.index, `there must be one ${START} line, and then one ${END} line`);
}
