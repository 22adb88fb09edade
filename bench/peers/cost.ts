/** Runs a command to its end, and says what it cost. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";

export interface Place {
  root: string;
  env: Record<string, string>;
}

export interface Cost {
  wallSeconds: number;
  /** User plus system, of the whole process tree. */
  cpuSeconds: number;
  /** Of the largest process. */
  peakMb: number;
  /** By the whole process tree: the larger of `wchar` and `write_bytes`, which only Linux counts. */
  writtenMb?: number;
  stdout: string;
  stderr: string;
}

export function costOf(command: string[], { root, env }: Place): Cost {
  const meter = ["-I", join(import.meta.dirname, "cost.py"), JSON.stringify(env)];
  const { status, error, stdout, stderr } = spawnSync("python3", [...meter, ...command], {
    cwd: root,
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) throw new Error(`Cannot measure a command: ${error.message}; put python3 on PATH`);
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stdout.slice(-2000)}${stderr.slice(-2000)}`);
  const lastLine = stderr.lastIndexOf("\n{");
  return { ...JSON.parse(stderr.slice(lastLine)), stdout, stderr: stderr.slice(0, lastLine) };
}
