/** Times the MCP server as a client sees it. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BINARY, type ExportedSymbol, median, type Subject } from "./subject.ts";

const CALLS: Record<string, (symbol: ExportedSymbol) => Record<string, unknown>> = {
  resolve_edit_target: ({ qualified }) => ({ description: words(qualified) }),
  search_code: ({ qualified }) => ({ query: words(qualified) }),
  find_by_keyword: ({ name }) => ({ query: name }),
  find_symbol: ({ name }) => ({ symbolName: name }),
  get_symbol: ({ qualified }) => ({ name: qualified }),
  find_text: ({ name }) => ({ pattern: name }),
  read_symbol_body: ({ qualified, file }) => ({ name: qualified, file }),
  list_outline: ({ file }) => ({ file }),
  get_line_range: ({ file, start, end }) => ({ file, start, end }),
};

function words(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|[._]+/g, " ").toLowerCase();
}

async function connect({ root, env }: Subject): Promise<Client> {
  const client = new Client({ name: "sextant-bench", version: "0" });
  await client.connect(new StdioClientTransport({ command: BINARY, args: ["serve", root], env }));
  await client.listTools();
  return client;
}

/** Milliseconds from the spawn to the answer to `tools/list`. */
export async function timeStart(subject: Subject): Promise<number> {
  const startedAt = performance.now();
  const client = await connect(subject);
  const elapsed = performance.now() - startedAt;
  await client.close();
  return elapsed;
}

/** Each tool's median milliseconds over `symbols`. The first only warms it up, and no call is repeated. */
export async function timeTools(subject: Subject, symbols: ExportedSymbol[]): Promise<Record<string, number>> {
  const client = await connect(subject);
  const medians: Record<string, number> = {};
  try {
    for (const [name, argumentsFor] of Object.entries(CALLS)) {
      const times: number[] = [];
      for (const symbol of symbols) {
        const startedAt = performance.now();
        const { isError, content } = await client.callTool({ name, arguments: argumentsFor(symbol) });
        times.push(performance.now() - startedAt);
        if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
      }
      medians[name] = median(times.slice(1));
    }
  } finally {
    await client.close();
  }
  return medians;
}
