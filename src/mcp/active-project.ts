/** Which project a stdio server's calls go to. It may start without one, and `index_project` changes it. */

import { existsSync } from "node:fs";
import { messageOf, SextantError } from "../base/errors.ts";
import { expandHome, realLocation } from "../project/disk.ts";
import { enclosingProject, findRoot, inSameCheckout } from "../project/root.ts";
import { variable } from "../project/variables.ts";
import type { Reply } from "../tools/answer.ts";
import { parseArgs, type Tool } from "../tools/tool.ts";
import { adviceFor } from "./advice.ts";
import { log } from "./log.ts";
import { type Caller, ServedProject } from "./served-project.ts";

export class ActiveProject {
  readonly #watch: boolean | undefined;
  #project: ServedProject | undefined;
  readonly #retiring = new Set<ServedProject>();
  #refusal = "";

  /** Some clients start their servers in `/` or the home folder, and would show nothing of an early exit. */
  constructor(path: string | undefined, watch?: boolean) {
    this.#watch = watch;
    try {
      this.#project = new ServedProject(startingRoot(path), watch);
    } catch (error) {
      // A mistyped path is the user's to mend.
      if (path && !existsSync(expandHome(path))) throw error;
      this.#refusal = messageOf(error);
      log(this.#refusal);
    }
  }

  warmUp(): void {
    void this.#project?.warmUp();
  }

  async call(tool: Tool, rawArgs: unknown, caller: Caller): Promise<Reply> {
    const args = parseArgs(tool, rawArgs);
    const active = this.#project;
    const path = tool.selectsProject && typeof args.path === "string" ? args.path : "";
    const root = path ? findRoot(path, active?.root) : active?.root;
    if (root === undefined) {
      const remedy = adviceFor(caller.served)`call ${"choose-project"}` || "start the server";
      throw new SextantError(`No project is active: ${remedy} with the project's path. ${this.#refusal}`);
    }
    const isOnce = tool.selectsProject === "once";
    // To update a folder of the active project is to update that project.
    if (active && (root === active.root || (isOnce && enclosingProject(root) === active.root))) {
      return active.call(tool, args, caller);
    }

    const other = new ServedProject(root, !isOnce && this.#watch);
    if (isOnce) return other.call(tool, args, caller).finally(() => other.close());
    this.#project = other;
    if (active) this.#retiring.add(active);
    void active?.retire().then(() => this.#retiring.delete(active));
    return other.call(tool, args, caller);
  }

  async close(): Promise<void> {
    await Promise.all([this.#project, ...this.#retiring].map((project) => project?.close()));
  }
}

/**
 * A client's entry, which sets SEXTANT_MODE, is also used in the repository's other worktrees. A path in it then stands
 * for the checkout that the agent works in.
 */
function startingRoot(path: string | undefined): string {
  const pluginRoot = variable("PLUGIN_ROOT");
  if (!path && !variable("SEXTANT_PROJECT") && pluginRoot && realLocation(pluginRoot) === realLocation(process.cwd())) {
    throw new SextantError("The server was started in its plugin's folder, which does not tell the project");
  }
  const named = findRoot(path);
  const root = path && variable("SEXTANT_MODE") ? inSameCheckout(named, process.cwd()) : named;
  if (root !== named) log(`Serving ${root}, the worktree of ${named} that this server was started in`);
  return root;
}
