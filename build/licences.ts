/** The licences of all that the binary holds: grammars, npm packages and the runtime. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { GrammarSource } from "../src/extract/language.ts";
import { cachedLicence } from "./grammars.ts";

const RUNTIME = `Bun (MIT), which links JavaScriptCore (LGPL-2) and other libraries.
Their licences, and how to relink: https://github.com/oven-sh/bun/blob/main/LICENSE.md
SQLite is in the public domain.`;

export function licences(root: string, grammars: GrammarSource[]): string {
  const notices = [
    `Sextant\n\n${readFileSync(join(root, "LICENSE"), "utf8")}`,
    RUNTIME,
    ...grammarNotices(grammars),
    ...packageNotices(root),
  ];
  return notices.map((notice) => notice.trim()).join(`\n\n${"-".repeat(80)}\n`);
}

function grammarNotices(grammars: GrammarSource[]): string[] {
  return [...Map.groupBy(grammars, (grammar) => `${grammar.package} ${grammar.version}`)].map(([source, used]) => {
    const origins = used.flatMap(({ name, origin }) => (origin ? [`${name}: ${origin}\n`] : []));
    return `${source} (${used.map(({ name }) => name).join(", ")})\n${origins.join("")}\n${readFileSync(cachedLicence(used[0]!), "utf8")}`;
  });
}

/** Every package that is not only for development, whether or not bundling kept any of it. */
function packageNotices(root: string): string[] {
  const lock: { packages: Record<string, { dev?: boolean; name?: string }> } = JSON.parse(
    readFileSync(join(root, "package-lock.json"), "utf8"),
  );
  const notices = Object.entries(lock.packages).flatMap(([path, { dev }]) => {
    const folder = join(root, path);
    if (dev || path === "" || !existsSync(folder)) return [];
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return [`${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`];
  });
  return [...new Set(notices)];
}
