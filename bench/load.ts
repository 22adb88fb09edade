/**
 * Loads `serve --http` on loopback with mixed calls, each client sending its next when it has an answer.
 *
 *     bun bench/load.ts FOLDER [--clients 50] [--seconds 60] [--scans]
 *
 * @module
 */
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { parseArgs } from "node:util";
import { BINARY, type ExportedSymbol, median, Subject, words } from "./subject.ts";

type Calls = Record<string, (symbol: ExportedSymbol) => object>;

const MIX: Calls = {
  resolve_edit_target: ({ qualified }) => ({ description: words(qualified) }),
  search_code: ({ qualified }) => ({ query: words(qualified) }),
  find_by_keyword: ({ name }) => ({ query: name }),
  find_symbol: ({ name }) => ({ symbolName: name }),
  get_symbol: ({ qualified }) => ({ name: qualified }),
  find_dependencies: ({ file, qualified }) => ({ target: `${file}#${qualified}`, direction: "downstream" }),
  read_symbol_body: ({ qualified, file }) => ({ name: qualified, file }),
  list_outline: ({ file }) => ({ file }),
  get_outline_summary: ({ file }) => ({ file }),
  get_line_range: ({ file, start, end }) => ({ file, start, end }),
};
/** These read every file of the project. */
const SCANS: Calls = {
  find_text: ({ name }) => ({ pattern: name }),
  find_references: ({ qualified, file }) => ({ name: qualified, file }),
};
const CALL_TIMEOUT_MS = 60_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    clients: { type: "string", default: "50" },
    seconds: { type: "string", default: "60" },
    scans: { type: "boolean" },
  },
});
const [clients, seconds] = [Number(values.clients), Number(values.seconds)];
if (!positionals[0] || !(clients >= 1 && clients <= 500 && seconds > 0 && seconds <= 600)) {
  throw new Error("Usage: bun bench/load.ts FOLDER [--clients 1..500] [--seconds 1..600] [--scans]");
}
const calls = Object.entries({ ...MIX, ...(values.scans && SCANS) });
const token = randomUUID();

async function call(url: string, name: string, args: object): Promise<void> {
  const response = await fetch(url, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } }),
    signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
  });
  const text = await response.text();
  const { result } = JSON.parse(text);
  if (!result || result.isError) throw new Error(text.slice(0, 300));
}

async function load(url: string, symbols: ExportedSymbol[]): Promise<void> {
  const times = new Map(calls.map(([name]) => [name, [] as number[]]));
  const errors: string[] = [];
  const startedAt = performance.now();
  let sent = 0;
  async function client(): Promise<void> {
    while (performance.now() - startedAt < seconds * 1000) {
      const [name, argsFor] = calls[sent % calls.length]!;
      // A prime stride spreads the calls over the project, the same way in every run.
      const args = argsFor(symbols[(sent++ * 104_729) % symbols.length]!);
      const calledAt = performance.now();
      await call(url, name, args).then(
        () => times.get(name)!.push(performance.now() - calledAt),
        (error) => errors.push(`${name} ${JSON.stringify(args)}: ${error}`),
      );
    }
  }
  await Promise.all(Array.from({ length: clients }, client));
  const rate = ((sent - errors.length) * 1000) / (performance.now() - startedAt);

  console.log("| Tool | Calls | Median ms | 95th percentile ms |\n|---|---|---|---|");
  for (const [name, ms] of times) {
    const slow = ms.toSorted((a, b) => a - b)[Math.floor(ms.length * 0.95)];
    console.log(`| \`${name}\` | ${ms.length} | ${median(ms).toFixed(0)} | ${slow?.toFixed(0)} |`);
  }
  console.log(
    `\n${clients} clients, ${seconds} s: ${sent} calls, ${rate.toFixed(0)} a second, ${errors.length} errors`,
  );
  for (const error of errors.slice(0, 5)) console.error(error);
  if (errors.length > 0) process.exitCode = 1;
}

const subject = new Subject(positionals[0], 2);
try {
  const symbols = subject
    .run("export", subject.root)
    .stdout.split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .filter(({ type, kind }) => type === "symbol" && ["function", "method", "class"].includes(kind));
  if (symbols.length === 0) throw new Error(`${positionals[0]} has no function or class to ask about`);
  const server = spawn(BINARY, ["serve", "--http", "127.0.0.1:0", subject.root], {
    env: { ...subject.env, SEXTANT_API_TOKEN: token },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(server, "exit");
  try {
    const said = String(await Promise.race([once(server.stderr, "data"), exited]));
    const url = /at (http:\S+)/.exec(said)?.[1];
    if (!url) throw new Error(`The server did not start: ${said}`);
    server.stderr.pipe(process.stderr);
    await call(url, "update_project", {});
    await load(url, symbols);
  } finally {
    server.kill();
    await exited;
  }
} finally {
  subject.delete();
}
