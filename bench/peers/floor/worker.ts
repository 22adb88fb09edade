/** A worker of the floor: takes files until none is left, and passes over those that an index skips. */
import { parentPort } from "node:worker_threads";
import { adoptModules } from "../../../src/assets.ts";
import { Lines } from "../../../src/base/lines.ts";
import { detectLanguage } from "../../../src/languages/detect.ts";
import { factsOf } from "../../../src/languages/pack-file.ts";
import { contentSkip, readContent } from "../../../src/project/read.ts";
import { foreignSchema } from "../../../src/store/foreign.ts";
import type { Counts, Work } from "./count.ts";

parentPort!.once("message", async ({ root, paths, extensions, modules, next }: Work) => {
  adoptModules(modules);
  const counts: Counts = { files: 0, symbols: 0 };
  for (let at = Atomics.add(next, 0, 1); at < paths.length; at = Atomics.add(next, 0, 1)) {
    const path = paths[at]!;
    const content = readContent(root, path);
    const language = detectLanguage(path, extensions, content.text);
    if (content.text !== undefined && contentSkip(content.text, language?.longLines)) continue;
    const text = (await language?.describe?.(content.bytes, { databaseSchema: foreignSchema })) ?? content.text;
    if (text === undefined) continue;
    counts.files++;
    counts.symbols += (await factsOf(language, path, new Lines(text), {})).symbols.length;
  }
  parentPort!.postMessage(counts);
});
