/** How the token benchmark uses each MCP server: a fixed script for each kind of task. */
import { extname } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { type Exchange, hitAmong, patternsFor } from "./shell.ts";
import { answers, type Definition, type Task } from "./tasks.ts";

export interface Server {
  /** What a model is shown before its first call: the instructions, and each tool's name, description and input. */
  schema: string;
  call(tool: string, args: Record<string, unknown>): Promise<Exchange>;
  close(): Promise<void>;
}

export type Strategy = (server: Server, task: Task, root: string) => Promise<Exchange[]>;

export async function connect(
  command: string,
  args: string[],
  cwd: string,
  env: Record<string, string>,
): Promise<Server> {
  const client = new Client({ name: "token-benchmark", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, cwd, env, stderr: "ignore" }));
  const { tools } = await client.listTools();
  const shown = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return {
    schema: `${client.getInstructions() ?? ""}${JSON.stringify(shown)}`,
    async call(name, input) {
      if (!tools.some((tool) => tool.name === name)) throw new Error(`${command} ${args.join(" ")} has no ${name}`);
      const { content } = await client.callTool({ name, arguments: input });
      const reply = (content as { text: string }[]).map(({ text }) => text).join("\n");
      return { request: `${name} ${JSON.stringify(input)}`, reply };
    },
    close: () => client.close(),
  };
}

/** The way that the server's instructions and descriptions recommend. It needs only the core tools. */
export const sextant: Strategy = async (server, task, root) => {
  if (task.kind === "outline") return [await server.call("get_outline_summary", { file: task.file, brief: true })];
  const { qualified: name, file } = task.target;
  if (task.kind === "callers") {
    const calls = await server.call("find_references", { name, file, role: "call" });
    return answers(root, task, calls.reply) ? [calls] : [calls, await server.call("find_references", { name, file })];
  }
  const read = () => server.call("read_symbol_body", { name, file });
  const context = await server.call("get_context", { task: task.description });
  if (answers(root, task, context.reply)) return [context];
  if (isNamedIn(context.reply, task.target)) return [context, await read()];

  const exchanges = [context];
  const path = `*${extname(file)}${extname(file) === ".go" ? " !*_test.go" : ""}`;
  for (const pattern of patternsFor(task.description)) {
    const search = await server.call("find_text", { pattern, regex: true, ignoreCase: true, path });
    exchanges.push(search);
    const rows = search.reply.split(/\n(?! )/).find((group) => group.startsWith(`${file}\n`)) ?? "";
    if (hitAmong(rows.split("\n"), root, task.target) !== undefined) return [...exchanges, await read()];
  }
  return exchanges;
};

/** Whether a heading or a row gives the function's file, a span that ends with it, and its name. */
function isNamedIn(reply: string, { file, name, end }: Definition): boolean {
  return reply.split("\n").some((row) => row.includes(`${file}:`) && row.includes(`-${end} `) && row.includes(name));
}

export const codegraph: Strategy = async (server, task, root) => {
  const explore = (query: string) => server.call("codegraph_explore", { query });
  if (task.kind === "outline") return [await explore(task.file)];
  const { name, qualified, file } = task.target;
  if (task.kind === "callers") return [await explore(`callers of ${qualified} ${file}`)];
  const first = await explore(task.description);
  const worthRetrying = !answers(root, task, first.reply) && first.reply.includes(name);
  return worthRetrying ? [first, await explore(`${qualified} ${file}`)] : [first];
};

/** The peer's narrow tools, which it lists only when CODEGRAPH_MCP_TOOLS names them. */
export const codegraphOptIn: Strategy = async (server, task) => {
  if (task.kind === "outline") return [await server.call("codegraph_node", { file: task.file, symbolsOnly: true })];
  const { name, file, start: line } = task.target;
  if (task.kind === "callers") return [await server.call("codegraph_node", { symbol: name, file, line })];
  const found = await server.call("codegraph_search", { query: task.description });
  if (!found.reply.includes(name) || !found.reply.includes(file)) return [found];
  return [found, await server.call("codegraph_node", { symbol: name, file, line, includeCode: true })];
};
