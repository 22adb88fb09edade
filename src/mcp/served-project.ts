/**
 * One project as a server uses it: file tools on this thread, and the index in a worker. Nothing starts until it
 * is needed.
 *
 * @module
 */

import { messageOf, SextantError } from "../base/errors.ts";
import { MAX_RESULT_CHARS } from "../base/limits.ts";
import type { Workspace } from "../index/workspace.ts";
import type { Reply } from "../tools/answer.ts";
import { EDITING_TOOLS } from "../tools/index.ts";
import { runTool, type Tool } from "../tools/tool.ts";
import { adviceFor } from "./advice.ts";
import { type IndexJob, IndexThread, type Waiting } from "./index-thread.ts";
import { log } from "./log.ts";

/** Whoever makes a call. */
export interface Caller extends Waiting {
  /** The tools that it has, which are all that advice may name. */
  served: string[];
}

export class ServedProject {
  readonly root: string;
  readonly #thread: IndexThread;
  readonly #calls = new Set<Promise<Reply>>();
  #workspace: Promise<Workspace> | undefined;
  /** Settles when the last edit that was asked for has ended. */
  #edits: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(root: string, watch?: boolean) {
    this.root = root;
    this.#thread = new IndexThread(root, log, watch);
  }

  /** Brings the index up to date, so that the first query finds it ready. Never rejects. */
  async warmUp(): Promise<void> {
    if (this.#closed || this.#thread.started) return;
    await this.#thread.run({ type: "update" }).catch((error) => {
      if (!this.#closed) log(`Cannot index ${this.root}: ${messageOf(error)}`);
    });
  }

  /** `args` are already valid. */
  call(tool: Tool, args: Record<string, unknown>, { served, ...waiting }: Caller): Promise<Reply> {
    const job = { type: "call", tool: tool.name, args, served } as const;
    const call = EDITING_TOOLS.includes(tool)
      ? this.#edit(job, waiting)
      : tool.usesIndex(args)
        ? this.#thread.run(job, waiting)
        : this.#files().then((workspace) =>
            runTool(tool, args, {
              workspace,
              maxChars: MAX_RESULT_CHARS,
              advise: adviceFor(served),
              routesIn: (file) => this.#thread.routesIn(file),
            }),
          );
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }

  /** Closes once the calls under way have their answers. */
  async retire(): Promise<void> {
    await Promise.allSettled(this.#calls);
    await this.close();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#edits;
    await Promise.allSettled([this.#thread.close(), this.#workspace?.then((workspace) => workspace.close())]);
  }

  /** Edits run in the order of asking. One that has begun is seen through, though its caller or the server stops. */
  #edit(job: IndexJob, { signal, onProgress }: Waiting): Promise<Reply> {
    const edit = this.#edits.then(() => {
      signal?.throwIfAborted();
      if (this.#closed) throw new SextantError("The server is stopping, and did not begin this edit; try again");
      return this.#thread.run(job, { onProgress });
    });
    this.#edits = edit.catch(() => {});
    return edit;
  }

  #files(): Promise<Workspace> {
    this.#workspace ??= import("../index/workspace.ts").then(
      ({ Workspace }) => new Workspace(this.root, { isolate: true, onWarning: log }),
    );
    return this.#workspace;
  }
}
