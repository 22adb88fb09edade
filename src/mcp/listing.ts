/** What a server says about its tools. An agent pays for every byte of it in every conversation. */

import type { Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { UsageError } from "../base/errors.ts";
import { EDITING_TOOLS, TOOLS } from "../tools/index.ts";
import type { Tool } from "../tools/tool.ts";
import { adviceFor } from "./advice.ts";

/** Bounds are left out: they are checked on each call, and the error names them. */
const KEYWORDS = new Set(["type", "description", "enum", "items"]);

/** What `--tools core` stands for: enough for daily work. */
const CORE = ["get_context", "read_symbol_body", "get_outline_summary", "find_text", "find_references", "get_impact"];

/** Claude Code shows a model only the names of other tools, and it seldom calls one that it must first load. */
const LOADED_AT_ONCE = { "anthropic/alwaysLoad": true };

/** The loop of finding, reading, editing and checking. Each step has the tools that it needs. */
const ADVICE: [string, string[]][] = [
  ["Use these instead of grep and reading whole files: they cost less, and always match the disk.", []],
  ["Give get_context the task, bug or symbol name first; its excerpts are often enough.", ["get_context"]],
  ["Read more with read_symbol_body.", ["read_symbol_body"]],
  ["Exact strings: find_text.", ["find_text"]],
  ["Callers and uses: find_references.", ["find_references"]],
  ["Rename or move with rename_symbol, not by hand.", ["rename_symbol"]],
  ["Replace, add or delete a whole symbol with edit_symbol.", ["edit_symbol"]],
  ["After editing, get_impact says what broke and which tests to run.", ["get_impact"]],
];

/** `mayEdit` adds the editing tools, or only those of them that are named, if any is. */
export function selectTools(given: string[] | undefined, mayEdit = false): Tool[] {
  const offered = mayEdit ? [...TOOLS, ...EDITING_TOOLS] : TOOLS;
  if (given === undefined) return offered;
  const known = offered.map(({ name }) => name);
  const editing = EDITING_TOOLS.map(({ name }) => name);
  const named = given.find((name) => editing.includes(name));
  if (named && !mayEdit) throw new UsageError(`${named} writes files, so it needs --edit, and a local server on stdio`);
  const names = [...withCore(given), ...(mayEdit && !named ? editing : [])];
  const unknown = given.find((name) => name !== "core" && !known.includes(name));
  if (unknown !== undefined || names.length === 0) {
    const problem = unknown === undefined ? "--tools names no tool" : `There is no tool "${unknown}"`;
    throw new UsageError(`${problem}; choose from core, ${known.join(", ")}`);
  }
  return offered.filter(({ name }) => names.includes(name));
}

/** The names given to `--tools`, with `core` spelled out. */
export function withCore(given: string[]): string[] {
  return given.flatMap((name) => (name === "core" ? CORE : name));
}

export function descriptionOf(tool: Tool, served?: string[]): string {
  return tool.description + (tool.advice?.(adviceFor(served)) ?? "");
}

export function instructionsFor(tools: Tool[]): string {
  const names = new Set(tools.map(({ name }) => name));
  return ADVICE.filter(([, needed]) => needed.every((name) => names.has(name)))
    .map(([text]) => text)
    .join(" ");
}

/** `projects` are the names of a fixed set; without them, the server has an active project. */
export function listed(tool: Tool, projects: string[] = [], served?: string[]): ListedTool {
  const input = projects.length > 1 ? { project: z.enum(projects), ...tool.input } : tool.input;
  const { properties = {}, required = [] } = z.toJSONSchema(z.object(input), { io: "input" });
  const cannotSwitch = projects.length > 0 && tool.selectsProject === "always";
  return {
    name: tool.name,
    description: cannotSwitch
      ? "Index the project now, and give its counts. Rarely needed."
      : descriptionOf(tool, served),
    inputSchema: {
      type: "object",
      properties: Object.fromEntries(Object.entries(properties).map(([key, schema]) => [key, minimal(schema)])),
      ...(required.length > 0 && { required }),
    },
    annotations: tool.readOnly
      ? { readOnlyHint: true }
      : { readOnlyHint: false, destructiveHint: EDITING_TOOLS.includes(tool) },
    ...(CORE.includes(tool.name) && { _meta: LOADED_AT_ONCE }),
  };
}

function minimal(schema: unknown): object {
  const entries = Object.entries(schema as object).filter(([key]) => KEYWORDS.has(key));
  return Object.fromEntries(entries.map(([key, value]) => [key, key === "items" ? minimal(value) : value]));
}
