/** The measures that every contender takes part in. Each function is one round, in which they take turns. */
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Contender } from "./contenders.ts";
import type { Cost } from "./cost.ts";
import { type Site, withNewCall } from "./edits.ts";
import type { Results } from "./results.ts";
import { connect } from "./serving.ts";

export function coldIndex(contenders: Contender[], results: Results): void {
  const counted = new Map<string, string>();
  for (const { name, index, store } of contenders) {
    if (store) rmSync(store.folder, { recursive: true, force: true });
    const cost = index();
    record(results, "Cold index", name, cost);
    results.add("Peak memory, MB", name, cost.peakMb);
    const keptMb = store && folderBytes(store.folder) / 1e6;
    if (keptMb) results.add("Index size, MB", name, keptMb);
    if (keptMb && cost.writtenMb !== undefined) {
      results.add("Cold index, MB written", name, cost.writtenMb);
      results.add("Bytes written for each one kept", name, cost.writtenMb / keptMb);
    }
    if (!cost.counts) continue;
    results.add("Files", name, cost.counts.files);
    results.add("Symbols", name, cost.counts.symbols);
    counted.set(name, `${cost.counts.files} files and ${cost.counts.symbols} symbols`);
  }
  if (new Set(counted.values()).size > 1) {
    const found = [...counted].map(([name, counts]) => `${name}: ${counts}`).join("; ");
    throw new Error(`The floor did other work than the index (${found}); build the binary from this checkout`);
  }
}

export function idleUpdate(contenders: Contender[], results: Results): void {
  for (const { name, store } of contenders) if (store) record(results, "No-op update", name, store.update(0));
}

/** The edit stays, in every copy. */
export function oneFileUpdate(contenders: Contender[], results: Results, site: Site): void {
  const { file, caller, callee } = site;
  for (const { name, root, store } of contenders) {
    const knowsCall = (): boolean => store?.callees(caller).includes(`"${callee}"`) === true;
    if (knowsCall()) throw new Error(`${name} has ${caller} calling ${callee} before the edit; change --runs`);
    writeFileSync(join(root, file), withNewCall(readFileSync(join(root, file), "utf8"), site));
    if (!store) continue;
    record(results, "One-file update", name, store.update(1));
    if (!knowsCall()) throw new Error(`The update of ${name} missed the call from ${caller} to ${callee} in ${file}`);
  }
}

export async function serverStart(contenders: Contender[], results: Results): Promise<void> {
  for (const contender of contenders) {
    if (!contender.store) continue;
    const startedAt = performance.now();
    const client = await connect(contender.store.serve, contender);
    results.add("Spawn to `tools/list`, ms", contender.name, performance.now() - startedAt);
    await client.close();
  }
}

function record(
  results: Results,
  what: "Cold index" | "No-op update" | "One-file update",
  name: string,
  { wallSeconds, cpuSeconds }: Cost,
): void {
  results.add(`${what}, CPU s`, name, cpuSeconds);
  results.add(`${what}, wall s`, name, wallSeconds);
  console.error(`  ${what}, ${name}: ${cpuSeconds.toFixed(2)} s of CPU in ${wallSeconds.toFixed(2)} s`);
}

function folderBytes(folder: string): number {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0);
}
