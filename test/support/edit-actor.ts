/** Carries out a plan given as JSON, in a process of its own, and prints the reply: `edit-actor.ts PLAN`. */
import { writeFileSync } from "node:fs";
import { adviseShell } from "../../src/cli/advice.ts";
import { carryOut } from "../../src/edit/apply.ts";
import { readOriginal } from "../../src/edit/originals.ts";
import { Workspace } from "../../src/index/workspace.ts";
import { answer } from "../../src/tools/answer.ts";

const { edits, dryRun, meanwhile = {}, pauseMs = 0 } = JSON.parse(process.argv[2]);
const workspace = new Workspace(process.cwd());

async function plan() {
  const planned = edits.map(({ path, from, to, movedTo }) => {
    const original = readOriginal(workspace.root, path);
    const matches = from ? [...original.text.matchAll(new RegExp(from, "g"))] : [];
    const replacements = matches.map((match) => ({ start: match.index, end: match.index + match[0].length, text: to }));
    return { original, replacements, movedTo };
  });
  for (const [path, text] of Object.entries(meanwhile)) writeFileSync(path, text);
  await Bun.sleep(pauseMs);
  return { edits: planned };
}

const reply = await answer({ workspace, maxChars: Number.POSITIVE_INFINITY, advise: adviseShell }, async (call) => ({
  text: (await carryOut(call, { dryRun }, plan)).diff ?? "",
})).catch((error) => ({ error: error.message, kind: error.cause?.constructor.name }));
console.log(JSON.stringify(reply));
await workspace.close();
