/**
 * Compares a rename with an `update` after a change to one file, in turn, in a copy of a project.
 *
 *     bun bench/rename.ts FOLDER FILE#SYMBOL [ROUNDS]
 *
 * The rename is undone by its reverse, and the index is brought up to date before each run.
 *
 * @module
 */
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { median, Subject } from "./subject.ts";

const [folder, address, rounds = "7"] = process.argv.slice(2);
const [, file, name] = /^(.+)#(?:.*\.)?([^.]+)$/.exec(address ?? "") ?? [];
if (!folder || !address || !file || !name) throw new Error("Give a project, and a symbol in it as FILE#SYMBOL");

const subject = new Subject(folder, 2);
function timed(...args: string[]): { ms: number; stdout: string } {
  const began = performance.now();
  const { stdout } = subject.run(...args);
  return { ms: performance.now() - began, stdout };
}

try {
  subject.run("index");
  const [updates, renames]: [number[], number[]] = [[], []];
  let files = 0;
  for (let round = 0; round < Number(rounds); round++) {
    appendFileSync(join(subject.root, file), "\n");
    updates.push(timed("update").ms);
    const [from, to] = round % 2 === 0 ? [address, `${name}Anew`] : [`${address}Anew`, name];
    const { ms, stdout } = timed("rename", from, to, "--json");
    renames.push(ms);
    files = JSON.parse(stdout).files.length;
    subject.run("update");
  }
  const [update, rename] = [median(updates), median(renames)];
  console.log(
    `update: ${update.toFixed(0)} ms; rename in ${files} files: ${rename.toFixed(0)} ms, ${(rename / update).toFixed(1)} times as long`,
  );
} finally {
  subject.delete();
}
