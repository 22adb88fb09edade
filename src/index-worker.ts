/**
 * The thread in which a server uses one project's index, since SQLite would block its event loop.
 *
 * @module
 */
import { parentPort, workerData } from "node:worker_threads";
import { messageOf, SextantError } from "./errors.ts";
import type { IndexRequest, IndexResponse } from "./index-thread.ts";
import { Workspace } from "./indexer/workspace.ts";
import { MAX_RESULT_CHARS } from "./project/limits.ts";
import { TOOLS } from "./tools/index.ts";
import { runTool } from "./tools/tool.ts";

/** How long a query waits for an index that is still building. */
const PATIENCE_MS = 20_000;
const PROGRESS_MS = 200;

let reportedAt = Number.NEGATIVE_INFINITY;

function send(response: IndexResponse): void {
  parentPort!.postMessage(response);
}

const workspace = new Workspace(workerData.root, {
  isolate: true,
  patienceMs: PATIENCE_MS,
  onWarning: (message) => send({ type: "warning", message }),
  onProgress(done, total) {
    if (performance.now() - reportedAt < PROGRESS_MS) return;
    reportedAt = performance.now();
    send({ type: "progress", done, total });
  },
});
if (workerData.watch) void workspace.watch();

async function handle(request: IndexRequest): Promise<IndexResponse> {
  const { id, job } = request;
  try {
    if (job.type === "call") {
      const tool = TOOLS.find(({ name }) => name === job.tool)!;
      const { text, notes } = await runTool(tool, job.args, { workspace, maxChars: MAX_RESULT_CHARS });
      return { type: "reply", id, reply: { text, notes } };
    }
    await (job.type === "update" ? workspace.update() : workspace.close());
    return { type: "reply", id, reply: { text: "", notes: [] } };
  } catch (error) {
    return { type: "failure", id, message: messageOf(error), expected: error instanceof SextantError };
  }
}

parentPort!.on("message", (request: IndexRequest) => handle(request).then(send));
