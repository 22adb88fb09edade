/** How the token benchmark uses each MCP server: a fixed script for each kind of task. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Exchange } from "./shell.ts";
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

export const sextant: Strategy = async (server, task, root) => {
  if (task.kind === "outline") return [await server.call("list_outline", { file: task.file })];
  const { qualified: name, file } = task.target;
  if (task.kind === "callers") {
    const calls = await server.call("find_references", { name, file, role: "call" });
    return answers(root, task, calls.reply) ? [calls] : [calls, await server.call("find_references", { name, file })];
  }
  const exchanges: Exchange[] = [];
  for (const page of [{}, { offset: 5, limit: 15 }]) {
    const found = await server.call("resolve_edit_target", { description: task.description, ...page });
    exchanges.push(found);
    const hits: Definition[] = JSON.parse(found.reply.split("\n")[0]!);
    if (hits.some((hit) => hit.name === name && hit.file === file)) {
      return [...exchanges, await server.call("read_symbol_body", { name, file })];
    }
  }
  return exchanges;
};

/** `--tools core` has neither `resolve_edit_target` nor `list_outline`. */
export const sextantCore: Strategy = async (server, task, root) => {
  if (task.kind === "outline") return [await server.call("get_outline_summary", { file: task.file })];
  const { qualified: name, file } = task.target;
  if (task.kind === "callers") return sextant(server, task, root);
  const context = await server.call("get_context", { task: task.description });
  if (answers(root, task, context.reply) || !context.reply.includes(task.target.name)) return [context];
  return [context, await server.call("read_symbol_body", { name, file })];
};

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
