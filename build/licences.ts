/** The licences of all that the binary holds: grammars, npm packages and the runtime. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { GrammarSource } from "../src/extract/language.ts";
import { cachedLicence } from "./grammars.ts";

const RUNTIME = `Bun (MIT), which links JavaScriptCore (LGPL-2) and other libraries.
Their licences, and how to relink: https://github.com/oven-sh/bun/blob/main/LICENSE.md
SQLite is in the public domain.`;

/** What only builds and tests Sextant. Bun is covered above. */
const TOOLS =
  /^(@biomejs\/.*|@types\/.*|bun|deno|fast-check|gpt-tokenizer|knip|playwright-core|puppeteer-core|tar|typescript)$/;

type Locked = Partial<
  Record<"dependencies" | "devDependencies" | "optionalDependencies" | "peerDependencies", Record<string, string>>
>;

export function licences(root: string, grammars: GrammarSource[]): string {
  const notices = [
    `Sextant\n\n${readFileSync(join(root, "LICENSE"), "utf8")}`,
    RUNTIME,
    ...grammarNotices(grammars),
    ...packageNotices(root),
  ];
  const hasApache = notices.some((notice) => /Version 2\.0, January 2004.*END OF TERMS AND CONDITIONS/s.test(notice));
  if (!hasApache && grammars.some(({ origin }) => origin?.includes("Apache-2.0"))) {
    throw new Error("A grammar is under Apache-2.0, but no notice holds that licence's text. Add it here.");
  }
  return notices.map((notice) => notice.trim()).join(`\n\n${"-".repeat(80)}\n`);
}

function grammarNotices(grammars: GrammarSource[]): string[] {
  return [...Map.groupBy(grammars, (grammar) => `${grammar.package} ${grammar.version}`)].map(([source, used]) => {
    const origins = used.flatMap(({ name, origin }) => (origin ? [`${name}: ${origin}\n`] : []));
    return `${source} (${used.map(({ name }) => name).join(", ")})\n${origins.join("")}\n${readFileSync(cachedLicence(used[0]!), "utf8")}`;
  });
}

/**
 * Every package that the source needs, whether or not bundling kept any of it. They are development dependencies,
 * since the npm package is a bundle, so the lock file's own marks cannot tell them from the tools.
 */
function packageNotices(root: string): string[] {
  const { packages }: { packages: Record<string, Locked> } = JSON.parse(
    readFileSync(join(root, "package-lock.json"), "utf8"),
  );
  const direct = Object.keys({ ...packages[""]!.dependencies, ...packages[""]!.devDependencies });
  const paths = new Set(direct.filter((name) => !TOOLS.test(name)).map((name) => `node_modules/${name}`));
  for (const path of paths) {
    const { dependencies, optionalDependencies, peerDependencies } = packages[path] ?? {};
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies })) {
      let folder = path;
      while (folder !== "." && !packages[`${folder}/node_modules/${name}`]) folder = posix.dirname(folder);
      paths.add(posix.join(folder, "node_modules", name));
    }
  }
  const notices = [...paths].sort().flatMap((path) => {
    const folder = join(root, path);
    if (!existsSync(folder)) return [];
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return [`${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`];
  });
  return [...new Set(notices)];
}
