/** Edits that add a call, so that the graph shows whether an update took them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ExportedSymbol } from "../subject.ts";
import type { Survey } from "./survey.ts";

/** Two functions of one file, neither of which mentions the other. */
export interface Site {
  file: string;
  language: string;
  caller: string;
  callee: string;
  /** The caller's last statement, counted from 0. */
  line: number;
}

type Template = (name: string, callee: string) => string;

const script: Template = (name, callee) => `\nfunction ${name}() {\n  ${callee}();\n}\n`;
const TEMPLATES: Record<string, Template> = {
  python: (name, callee) => `\n\ndef ${name}():\n    ${callee}()\n`,
  go: (name, callee) => `\nfunc ${name}() {\n\t${callee}()\n}\n`,
  javascript: script,
  typescript: script,
};
/** A peer may leave these out, or they may be broken on purpose. */
const UNUSUAL_PATH = /(^|\/)(\.|_(?!_init__)|(vendor|testdata|build|dist)\/)|\btests?\b|_test\./;

/** At most one for each file. */
export function editSites(root: string, { languages, unique }: Survey): Site[] {
  const sites = [...Map.groupBy(unique, ({ file }) => file)].flatMap(([file, functions]): Site[] => {
    const language = languages.get(file)!;
    if (!TEMPLATES[language] || UNUSUAL_PATH.test(file)) return [];
    const lines = readFileSync(join(root, file), "utf8").split("\n");
    const mentions = (a: ExportedSymbol, b: ExportedSymbol): boolean =>
      lines.slice(a.start - 1, a.end).some((line) => line.includes(b.name));
    for (const caller of functions) {
      // Indented once, a `return` belongs to the function itself.
      const line = [caller.end - 1, caller.end - 2].find(
        (at) => at >= caller.start && /^(\t| {2}| {4})return\b/.test(lines[at]!),
      );
      if (line === undefined) continue;
      const callee = functions.find(
        (other) => !file.includes(other.name) && !mentions(caller, other) && !mentions(other, caller),
      );
      if (callee) return [{ file, language, caller: caller.name, callee: callee.name, line }];
    }
    return [];
  });
  if (sites.length > 0) return sites;
  const known = Object.keys(TEMPLATES).join(", ");
  throw new Error(`The folder has no function to edit (in ${known}); leave "update" and "edit" out with --only`);
}

export function withNewCall(text: string, { line, callee }: Site): string {
  const lines = text.split("\n");
  return lines.toSpliced(line, 0, `${/^\s*/.exec(lines[line]!)![0]}${callee}();`).join("\n");
}

export function withNewFunction(text: string, { language, callee }: Site, name: string): string {
  return text + TEMPLATES[language]!(name, callee);
}
