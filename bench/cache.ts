/** The folder, outside the checkout, that keeps corpora and other programs from one run to the next. */
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { realLocation, within } from "../src/project/disk.ts";

export function outsideCheckout(path: string): string {
  if (within(realLocation(join(import.meta.dirname, "..")), realLocation(resolve(path))) === undefined) {
    return resolve(path);
  }
  throw new Error(`Cannot use ${path}: it is inside the checkout; name a folder outside it`);
}

export class Cache {
  readonly #folder: string;

  constructor(folder: string = join(tmpdir(), "sextant-bench-cache")) {
    this.#folder = outsideCheckout(folder);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    // Programs are run from it, and anyone can make a folder of the default's name.
    if (process.getuid && statSync(this.#folder).uid !== process.getuid()) {
      throw new Error(`Cannot use ${this.#folder}: it belongs to another user; name your own with --cache`);
    }
  }

  /** The folder of that name, which `make` creates unless an earlier run finished doing so. */
  entry(name: string, make: (folder: string) => void): string {
    const folder = join(this.#folder, name);
    const finished = `${folder}.done`;
    if (existsSync(finished) && existsSync(folder)) return folder;
    console.error(`Preparing ${folder}`);
    for (const path of [finished, folder]) rmSync(path, { recursive: true, force: true });
    make(folder);
    writeFileSync(finished, "");
    return folder;
  }
}
