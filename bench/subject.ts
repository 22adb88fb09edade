/** A copy of the project under test, with a home of its own, and the binary's cost when it is run there. */
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

// `node:child_process` cannot report a child's resource usage.
declare const Bun: {
  spawnSync(
    command: string[],
    options: object,
  ): {
    success: boolean;
    stdout: Buffer;
    stderr: Buffer;
    resourceUsage: { maxRSS: number; cpuTime: { total: bigint } };
  };
};

export const BINARY: string = resolve(process.env.SEXTANT || join(import.meta.dirname, "..", "dist", "sextant"));

export interface Cost {
  wallSeconds: number;
  cpuSeconds: number;
  peakMb: number;
  stdout: string;
}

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

  run(...args: string[]): Cost {
    const startedAt = performance.now();
    const { success, stdout, stderr, resourceUsage } = Bun.spawnSync([BINARY, ...args], {
      cwd: this.root,
      env: this.env,
    });
    const wallSeconds = (performance.now() - startedAt) / 1000;
    if (!success) throw new Error(`sextant ${args.join(" ")} failed: ${stderr}`);
    const cpuSeconds = Number(resourceUsage.cpuTime.total) / 1e6;
    return { wallSeconds, cpuSeconds, peakMb: resourceUsage.maxRSS / 1e6, stdout: stdout.toString() };
  }

  deleteIndex(): void {
    rmSync(this.env.SEXTANT_HOME!, { recursive: true, force: true });
  }

  delete(): void {
    rmSync(this.#scratch, { recursive: true, force: true });
  }
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}
