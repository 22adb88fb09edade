/**
 * The thread in which a server uses one project's index, since SQLite would block its event loop.
 *
 * @module
 */

import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { MAX_RESULT_CHARS } from "./base/limits.ts";
import { isBun } from "./base/runtime.ts";
import { answerJobs, notifyOwner } from "./base/thread.ts";
import type { Meaning } from "./index/embedding/semantics.ts";
import type { SearchText } from "./index/embedding/texts.ts";
import type { IndexNotes } from "./index/notes.ts";
import { Workspace } from "./index/workspace.ts";
import { adviceFor } from "./mcp/advice.ts";
import type { IndexJob, IndexNotice } from "./mcp/index-thread.ts";
import { StatAhead } from "./project/stat-ahead.ts";
import { Witness } from "./project/witness.ts";
import { routesInFile } from "./query/routes/in-file.ts";
import type { Database } from "./store/database.ts";
import { startStatWorker } from "./threads.ts";
import type { Reply } from "./tools/answer.ts";
import { EDITING_TOOLS, TOOLS } from "./tools/index.ts";
import { runTool } from "./tools/tool.ts";

/** How long a query waits for an index that is still building. */
const PATIENCE_MS = 20_000;
const PROGRESS_MS = 200;

let reportedAt = Number.NEGATIVE_INFINITY;

/**
 * Messages arrive one at a time and a sweep never yields, so each query would sweep the disk for itself. Held until
 * the next turn, all that arrived meanwhile share one sweep, which still begins after each was asked.
 */
class SharedWorkspace extends Workspace {
  #gate: Promise<void> | undefined;

  override async query<T>(notes: IndexNotes, body: (db: Database) => T): Promise<T> {
    await this.#together();
    return super.query(notes, body);
  }

  override async search<T>(
    notes: IndexNotes,
    query: SearchText,
    body: (db: Database, meaning: Meaning) => T,
  ): Promise<T> {
    await this.#together();
    return super.search(notes, query, body);
  }

  #together(): Promise<void> {
    this.#gate ??= nextTurn().then(() => {
      this.#gate = undefined;
    });
    return this.#gate;
  }
}

const ahead = availableParallelism() > 1 ? new StatAhead(startStatWorker) : undefined;
const workspace = new SharedWorkspace(workerData.root, {
  isolate: true,
  stamps:
    workerData.watch !== false && isBun && process.platform === "linux" ? new Witness(workerData.root, ahead) : ahead,
  patienceMs: PATIENCE_MS,
  onWarning: (message) => notifyOwner<IndexNotice>({ type: "warning", message }),
  onProgress(done, total) {
    if (performance.now() - reportedAt < PROGRESS_MS) return;
    reportedAt = performance.now();
    notifyOwner<IndexNotice>({ type: "progress", done, total });
  },
});
if (workerData.watch) void workspace.watch();

answerJobs(async (job: IndexJob): Promise<Reply> => {
  if (job.type === "call") {
    const tool = [...TOOLS, ...EDITING_TOOLS].find(({ name }) => name === job.tool)!;
    // A query may answer from part of an index, but an edit planned on that would miss uses.
    if (EDITING_TOOLS.includes(tool)) await workspace.update();
    return runTool(tool, job.args, { workspace, maxChars: MAX_RESULT_CHARS, advise: adviceFor(job.served) });
  }
  if (job.type === "routes") return { text: "", notes: [], data: await routesInFile(workspace, job.file) };
  await (job.type === "update" ? workspace.update() : workspace.close());
  return { text: "", notes: [] };
});
