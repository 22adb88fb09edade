/** Keeps Sextant's block, between two sentinels, in the files that agents read at their start. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Client, ClientName } from "./clients.ts";
import { type Change, editFile } from "./config/file.ts";
import { appendLines, ConfigProblem, lineEndOf, removeLines, splice } from "./config/text.ts";
import { fingerprint, isEdited, keptChange } from "./guide-files.ts";
import { type GuideOptions, instructions } from "./guides.ts";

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

export function installInstructions(root: string, file: string, { dryRun, mayEdit }: GuideOptions): Change[] {
  return [putBlock(root, file, instructions(mayEdit), dryRun)];
}

export function removeInstructions(root: string, file: string, { dryRun }: { dryRun?: boolean }): Change[] {
  return [putBlock(root, file, undefined, dryRun)];
}

/** Undefined removes the block. */
function putBlock(root: string, file: string, body: string | undefined, dryRun: boolean | undefined): Change {
  const path = join(root, file);
  const lines = body && [START, ...body.split("\n"), END];
  let isTheirs = false;
  const edit = (text: string | undefined): string | undefined => {
    const block = text && findBlock(text);
    if (!block) return lines ? appendLines(text, lines) : text;
    const inside = text.slice(block.start + START.length, block.end - END.length);
    isTheirs = isEdited(inside);
    if (isTheirs || (body && fingerprint(inside) === fingerprint(body))) return text;
    if (lines) return splice(text, block.start, block.end, lines.join(lineEndOf(text)));
    return removeLines(text, block.start, block.end, true) || undefined;
  };
  const outcome = editFile(path, edit, { dryRun, within: root });
  return isTheirs ? keptChange(path, `Sextant's block in "${path}"`, !body) : { path, outcome };
}

/** With a sentinel missing or doubled, any guess at the block's extent could take the user's text with it. */
function findBlock(text: string): { start: number; end: number } | undefined {
  const [start, end, extra] = text.matchAll(new RegExp(`^(${START}|${END})(?=[ \\t]*$)`, "gm"));
  if (!start) return undefined;
  if (start[0] === START && end?.[0] === END && !extra) return { start: start.index, end: end.index + END.length };
  throw new ConfigProblem(text, start.index, `there must be one ${START} line, and then one ${END} line`);
}
