/**
 * Plays a model for a real client: a harmless edit, a rename that breaks a caller, and a stop. It then says what of
 * Sextant's reached the model after each, and which of its tools and guides the first request held. `bench/clients.sh` runs it, in the project that it has set up.
 *
 *     node bench/scripted-model.mjs claude|codex|gemini|opencode PORT COMMAND...
 *
 * @module
 */
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";

const [client, port, program, ...args] = process.argv.slice(2);
const file_path = resolve("greet.py");
const LINES = [
  'def greet(name): return "hello " + name',
  'def greet(name): return "hi " + name',
  'def hail(name): return "hi " + name',
];
const edits = [1, 2].map((at) => ({ file_path, old_string: LINES[at - 1], new_string: LINES[at] }));
const patchOf = (edit) =>
  `*** Begin Patch\n*** Update File: greet.py\n@@\n-${edit.old_string}\n+${edit.new_string}\n*** End Patch\n`;

/** Each client's tool calls, and the events that stream one of them, or else a last word. */
const PROTOCOLS = {
  claude: {
    callOf: (name, input) => ({ name, input }),
    calls: [{ name: "Read", input: { file_path } }, ...edits.map((input) => ({ name: "Edit", input }))],
    eventsOf: (call, id) => [
      { type: "message_start", message: { id, role: "assistant", content: [], usage: { input_tokens: 1 } } },
      {
        type: "content_block_start",
        index: 0,
        content_block: call ? { type: "tool_use", id, name: call.name, input: {} } : { type: "text", text: "" },
      },
      {
        type: "content_block_delta",
        index: 0,
        delta: call
          ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
          : { type: "text_delta", text: "Done." },
      },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } },
      { type: "message_stop" },
    ],
  },
  codex: {
    calls: edits.map((edit) => ({ type: "custom_tool_call", name: "apply_patch", input: patchOf(edit) })),
    eventsOf: (call, id) => [
      {
        type: "response.output_item.done",
        item: call
          ? { ...call, call_id: id }
          : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] },
      },
      { type: "response.completed", response: { id } },
    ],
  },
  gemini: {
    callOf: (name, args) => ({ functionCall: { name, args } }),
    calls: edits.map((edit) => ({ functionCall: { name: "replace", args: { ...edit, instruction: "Edit it" } } })),
    eventsOf: (call) => [
      { candidates: [{ content: { role: "model", parts: [call ?? { text: "Done." }] }, finishReason: "STOP" }] },
    ],
  },
};
const OPENCODE_CALLS = [
  { name: "read", input: { filePath: file_path } },
  ...edits.map((edit) => ({
    name: "edit",
    input: { filePath: file_path, oldString: edit.old_string, newString: edit.new_string },
  })),
];
const { calls, eventsOf, callOf } = PROTOCOLS[client] ?? { eventsOf: PROTOCOLS.claude.eventsOf, calls: OPENCODE_CALLS };

/** Claude Code lists a deferred tool by its name alone, or marks its schema. */
const loadedIn = (request = "{}") =>
  (JSON.parse(request).tools ?? [])
    .flatMap((tool) => tool.functionDeclarations ?? tool)
    .filter(({ name = "", defer_loading }) => name.includes("sextant") && !defer_loading)
    .map(({ name }) => name);

const requests = [];
const server = createServer(async (request, response) => {
  const body = await text(request);
  // A client also asks for titles and counts of tokens.
  const isTurn = body.includes("Rename greet") && /"tools":\[\{/.test(body) && !/count.?tokens/i.test(request.url);
  const reader = isTurn && requests.length === 0 && loadedIn(body).find((name) => name.endsWith("read_symbol_body"));
  if (reader && callOf) calls.unshift(callOf(reader, { name: "greet" }));
  const call = isTurn ? calls[requests.push(body) - 1] : undefined;
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of eventsOf(call, `step_${requests.length}`)) {
    response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}).listen(Number(port), "127.0.0.1");

spawn(program, [...args, "Rename greet"], { stdio: ["ignore", "inherit", "inherit"] }).on("close", () => {
  const [harmless = "", renamed = "", stopped = "", ...more] = requests.slice(calls.length - 1);
  const verdicts = {
    start: requests[0]?.includes("Give your task to its get_context"),
    quiet: harmless !== "" && !/Sextant, after this edit|Sextant did not check/.test(harmless),
    told: /Sextant, after this edit:[^"]*greet is now hail[^"]*use\.py:2/.test(renamed),
    objected: /left code broken[^"]*use\.py:2/.test(stopped),
    once: more.length === 0,
    ...(callOf && {
      read: requests[1]?.includes("greet.py:1-1"),
      skill: requests[0]?.includes("Finds and reads code for fewer tokens than grep and whole files"),
    }),
  };
  console.log(
    Object.entries(verdicts)
      .map(([name, isMet]) => (isMet ? name : `NOT-${name}`))
      .join(" "),
  );
  const loaded = loadedIn(requests[0]).map((name) => name.replace(/^.*sextant_+/, ""));
  const named = new Set(requests[0]?.match(/mcp__\w*sextant__\w+/g));
  console.log(`loaded: ${loaded.sort().join(" ")}; deferred: ${Math.max(0, named.size - loaded.length)}`);
  server.close().closeAllConnections();
});
