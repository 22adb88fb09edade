/** A copy of the project under test, with a home of its own, and the binary that is run there. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const BINARY: string = resolve(process.env.SEXTANT || join(import.meta.dirname, "..", "dist", "sextant"));

export interface ExportedSymbol {
  file: string;
  name: string;
  qualified: string;
  kind: string;
  start: number;
  end: number;
}

export class Subject {
  readonly #scratch = realpathSync(mkdtempSync(join(tmpdir(), "sextant-bench-")));
  readonly root: string = join(this.#scratch, "project");
  readonly env: Record<string, string>;

  constructor(folder: string, workers: number) {
    cpSync(realpathSync(folder), this.root, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    const home = join(this.#scratch, "home");
    this.env = { HOME: home, SEXTANT_HOME: join(home, "indexes"), SEXTANT_WORKERS: String(workers) };
  }

  run(...args: string[]): { stdout: string } {
    const options = { cwd: this.root, env: this.env, maxBuffer: Number.POSITIVE_INFINITY };
    const { status, error, stdout, stderr } = spawnSync(BINARY, args, options);
    if (status !== 0) throw new Error(`sextant ${args.join(" ")} failed: ${error?.message ?? stderr}`);
    return { stdout: stdout.toString() };
  }

  delete(): void {
    rmSync(this.#scratch, { recursive: true, force: true });
  }
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** A name as a search would give it: `AuthService.verify` is "auth service verify". */
export function words(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|[._]+/g, " ").toLowerCase();
}
