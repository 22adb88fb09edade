/** The projects that a server was started with. No argument of a call leads to any other folder. */
import { resolve, sep } from "node:path";
import { SextantError, UsageError } from "../base/errors.ts";
import { echo } from "../base/format.ts";
import { expandHome, realLocation, within } from "../project/disk.ts";
import { findRoot } from "../project/root.ts";
import type { Reply } from "../tools/answer.ts";
import { parseArgs, type Tool } from "../tools/tool.ts";
import { type Caller, ServedProject } from "./served-project.ts";

export class ProjectSet {
  readonly names: string[];
  readonly #projects: ServedProject[];

  /** With no path, the set holds the project of the current folder. */
  constructor(paths: string[], watch?: boolean) {
    const roots = [...new Set(paths.length > 0 ? paths.map((path) => findRoot(path)) : [findRoot(undefined)])];
    this.names = roots.map((root) => nameAmong(root, roots));
    this.#projects = roots.map((root) => new ServedProject(root, watch));
  }

  /** One after another, since each update uses every core. A call for a later project does not wait its turn. */
  async warmUp(): Promise<void> {
    for (const project of this.#projects) await project.warmUp();
  }

  async call(tool: Tool, rawArgs: unknown, caller: Caller): Promise<Reply> {
    const { project: name, ...rest } = (rawArgs ?? {}) as Record<string, unknown>;
    const project = this.#named(name, tool);
    const args = parseArgs(tool, rest);
    if (tool.selectsProject && typeof args.path === "string") this.#checkPath(args.path, project);
    return project.call(tool, args, caller);
  }

  async close(): Promise<void> {
    await Promise.all(this.#projects.map((project) => project.close()));
  }

  #named(name: unknown, tool: Tool): ServedProject {
    const isMissing = (name ?? "") === "";
    if (isMissing && this.#projects.length === 1) return this.#projects[0]!;
    const project = this.#projects.find(({ root }, index) => name === this.names[index] || name === root);
    if (project) return project;
    const problem = isMissing ? '"project" is missing' : `there is no project ${echo(JSON.stringify(name))}`;
    throw new UsageError(`Cannot run ${tool.name}: ${problem}; choose from ${this.names.join(", ")}`);
  }

  /** The refusal is the same whether or not the path exists. */
  #checkPath(path: string, { root }: ServedProject): void {
    if (!path.includes("\0") && within(root, realLocation(resolve(root, expandHome(path)))) !== undefined) return;
    throw new SextantError(
      `Cannot use "${echo(path)}": it is outside the project. This server serves only ${this.names.join(", ")}; leave out path`,
    );
  }
}

/** The folder's name, with as many parents as tell it from the others. */
function nameAmong(root: string, roots: string[]): string {
  const tail = (path: string, length: number): string => path.split(sep).slice(-length).join("/");
  let length = 1;
  while (roots.some((other) => other !== root && tail(other, length) === tail(root, length))) length++;
  return tail(root, length);
}
