/**
 * Bundles the npm package's contents into `dist/package/`. A bundle keeps users' installs free of Transformers.js's
 * native dependencies: `overrides` has no effect outside this checkout.
 *
 * @module
 */
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { asset } from "../src/assets.ts";
import { bunBuild, ENTRIES, ROOT } from "./compile.ts";

const OUT = join(ROOT, "dist", "package");

rmSync(OUT, { recursive: true, force: true });
bunBuild([...ENTRIES, "--target=bun", "--minify", "--splitting", "--format=esm", "--outdir", OUT]);
// Workers are started by their sources' names.
for (const name of ENTRIES.filter((entry) => entry.endsWith("-worker.ts")).map((entry) => basename(entry, ".ts"))) {
  writeFileSync(join(OUT, `${name}.ts`), `import "./${name}.js";\n`);
}
cpSync(join(ROOT, "src", "assets"), join(OUT, "assets"), { recursive: true });
writeFileSync(join(OUT, "NOTICES.txt"), asset("licences.txt"));
