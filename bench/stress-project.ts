/** A generated project whose every revision follows from a number, and a scratch place to keep it. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY } from "./subject.ts";

/** Gives a whole number below its argument. */
export type Random = (below: number) => number;

export function seeded(seed: number): Random {
  let state = seed >>> 0;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export function modulePath(module: number): string {
  return `app/m${module}.py`;
}

/** Each function calls into the module before. `version` moves every line, and renames the last function. */
export function moduleText(module: number, version: number, functions: number): string {
  const before = Math.max(0, module - 1);
  const parts = [`from app import m${before}\n${"# note\n".repeat(version % 7)}`];
  for (let i = 0; i < functions; i++) {
    parts.push(`def step_${module}_${i}(value):\n    return m${before}.step_${before}_${i}(value + ${version})\n`);
  }
  parts.push(`def mark_${module}_${version}():\n    return step_${module}_0(0)\n`);
  return parts.join("\n");
}

export class StressProject {
  readonly scratch: string = realpathSync(mkdtempSync(join(tmpdir(), "sextant-stress-")));
  readonly root: string = join(this.scratch, "project");
  readonly env: Record<string, string> = { PATH: process.env.PATH ?? "", HOME: join(this.scratch, "home") };
  readonly modules: number;
  readonly functions: number;

  constructor(modules: number, functions: number) {
    this.modules = modules;
    this.functions = functions;
    mkdirSync(join(this.root, "app"), { recursive: true });
    mkdirSync(this.env.HOME!);
    writeFileSync(join(this.root, "app", "__init__.py"), "");
  }

  /** Two revisions differ in about half of their modules, and each lacks a few. */
  writeRevision(revision: number): void {
    const random = seeded(Math.imul(revision + 1, 0x9e3779b1));
    for (let module = 0; module < this.modules; module++) {
      const path = join(this.root, modulePath(module));
      if (module > 0 && random(10) === 0) rmSync(path, { force: true });
      else writeFileSync(path, moduleText(module, random(3) === 0 ? revision : 0, this.functions));
    }
  }

  /** With `home`, on indexes of its own. */
  run(command: string, home?: string): string {
    const env = home ? { ...this.env, SEXTANT_HOME: join(this.scratch, home) } : this.env;
    return execFileSync(BINARY, [command, this.root], { env, encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });
  }

  delete(): void {
    rmSync(this.scratch, { recursive: true, force: true });
  }
}
