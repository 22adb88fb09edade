/** The lines that tell a framework which packages to search for classes, and that a moved class has left. */

import { isType } from "../../facts/facts.ts";
import { movingOf } from "../../languages/moving.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { filesSpelling } from "./spelling-files.ts";

export function leftScans(comparison: Comparison, holders: (words: string[]) => string[]): Fault[] {
  const { old, now, moves, changes } = comparison;
  return [...moves].flatMap(([to, from]) => {
    const { language, after: version } = changes.get(to)!;
    const { scans } = movingOf(language);
    const [was, is] = [old.at(from)?.code.package, now.at(to)?.code.package];
    const type = version?.outline.symbols.find(({ kind }) => isType(kind));
    if (!scans || !was || !is || was === is || !type) return [];
    const words = scans.flatMap(({ finds, words }) => (finds.test(version!.lines.text) ? words : []));
    return filesSpelling(words, comparison, holders, (file) => file !== to).flatMap(({ file, lines, found }) => {
      return found.flatMap(({ line, text }): Fault | [] => {
        if (/^\s*(import\b|<\/)/.test(text)) return [];
        const [scan] = /^[^(<\n]*(\([^)]*|<[^>]*)?/.exec(lines.text.slice(lines.startOf(line)))!;
        const named = scan.match(/"[^"]*"/g)?.flatMap((list) => list.match(/\w+(\.\w+)*/g) ?? []) ?? [
          now.at(file)?.code.package,
        ];
        const covers = (name: string): boolean => named.some((root) => `${name}.`.startsWith(`${root}.`));
        if (!covers(was) || covers(is)) return [];
        return { kind: "hidden", how: "unreachable", file, line, subject: type.qualified, isProven: false };
      });
    });
  });
}
