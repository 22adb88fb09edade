/** What `build` sets up in one project, packaged for the clients that install plugins for every project. */
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, SextantError } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import { type ClientName, clientNamed, SERVER_NAME } from "./clients.ts";
import { writeOutput } from "./config/output.ts";
import { entryFor } from "./entry-fields.ts";
import { instructions, skillFiles } from "./guides.ts";
import { allHooks } from "./hooks.ts";

/** Texts by relative path. */
type Files = Record<string, string>;

const ABOUT = {
  name: SERVER_NAME,
  version: VERSION,
  description: "Finds and reads code for fewer tokens than grep, and says what an edit broke",
};
const SCHEMAS = "https://agent-plugins.org/schemas/1.0.0";

/** The notes say where a file that the user had edited is kept. */
export function writePlugins(folder: string, command: string): { files: string[]; notes: string[] } {
  const files = pluginFiles(command);
  try {
    const isOurs = existsSync(join(folder, "claude-code/skills", SERVER_NAME));
    if (!isOurs && existsSync(folder) && readdirSync(folder).length > 0) throw new Error("it holds other files");
    const notes = Object.entries(files).flatMap(([path, text]) => {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      return writeOutput(join(folder, path), text) ?? [];
    });
    return { files: Object.keys(files), notes };
  } catch (error) {
    throw new SextantError(`Cannot write the plugins to "${folder}": ${messageOf(error)}; name a new folder`);
  }
}

/** A folder for each format, since Claude Code and Gemini CLI read different hooks from one path. `command` starts Sextant. */
export function pluginFiles(command: string): Files {
  const servers = (client: ClientName): object => ({
    mcpServers: { [SERVER_NAME]: entryFor(clientNamed(client), "user", { command }, undefined, new Map()) },
  });
  const skill = under(`skills/${SERVER_NAME}`, skillFiles(false));
  const maker = { name: "Sextant" };
  return {
    ".claude-plugin/marketplace.json": json({
      name: SERVER_NAME,
      description: ABOUT.description,
      owner: maker,
      plugins: [{ ...ABOUT, source: "./claude-code" }],
    }),
    // Codex's. Without it, Codex would take Claude Code's.
    ".agents/plugins/marketplace.json": json({
      name: SERVER_NAME,
      plugins: [{ name: SERVER_NAME, source: { source: "local", path: "./agent-plugin" } }],
    }),
    ...under("claude-code", {
      ".claude-plugin/plugin.json": json({ ...ABOUT, author: maker }),
      ".mcp.json": json(servers("claude-code")),
      "hooks/hooks.json": json(allHooks("claude-code", command)),
      ...skill,
    }),
    ...under("gemini-cli", {
      "gemini-extension.json": json({ ...ABOUT, ...servers("gemini-cli"), contextFileName: "GEMINI.md" }),
      "GEMINI.md": `${instructions(false)}\n`,
      "hooks/hooks.json": json(allHooks("gemini-cli", command)),
      ...skill,
    }),
    ...under("agent-plugin", {
      "plugin.json": json({ $schema: `${SCHEMAS}/plugin.schema.json`, ...ABOUT }),
      "mcp.json": json({ $schema: `${SCHEMAS}/mcp.schema.json`, ...servers("claude-code") }),
      ...skill,
    }),
  };
}

function under(folder: string, files: Readonly<Files>): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
