/** Runs the cases of a search benchmark through MCP, on the projects that the command line names. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BINARY } from "./subject.ts";

/** Calls a tool, and parses its answer. */
type Ask = <Reply>(tool: string, args: Record<string, unknown>) => Promise<Reply>;

/** The cases are in `<name>.jsonl`. Indexes are kept in `SEXTANT_HOME`, and their embeddings are used if they have any. */
export async function countPassing<Case extends { project: string }>(
  name: string,
  passes: (each: Case, ask: Ask) => Promise<boolean>,
): Promise<string> {
  const [folder, ...chosen] = process.argv.slice(2);
  if (!folder) {
    console.error(`Usage: bun bench/${name}.ts <folder of projects> [project...]`);
    process.exit(2);
  }
  const cases = readFileSync(join(import.meta.dirname, `${name}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line): Case => JSON.parse(line))
    .filter(({ project }) => chosen.length === 0 || chosen.includes(project));

  let passed = 0;
  for (const [project, own] of Map.groupBy(cases, (each) => each.project)) {
    const root = resolve(folder, project);
    execFileSync(BINARY, ["index", root], { stdio: "ignore" });
    const client = new Client({ name: "bench", version: "0" });
    const env = process.env as Record<string, string>;
    await client.connect(new StdioClientTransport({ command: BINARY, args: ["serve", root], env }));
    const ask: Ask = async (tool, args) => {
      const reply = await client.callTool({ name: tool, arguments: args });
      const { text } = (reply.content as { text: string }[])[0]!;
      if (reply.isError) throw new Error(text);
      return JSON.parse(text);
    };
    for (const each of own) if (await passes(each, ask)) passed++;
    await client.close();
  }
  return `${passed} of ${cases.length}`;
}
