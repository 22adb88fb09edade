/** Moving a component whose tag follows from its path. */
import { kebab } from "../../src/base/cases.ts";
import { tagsOf } from "../../src/extract/scanning/tags.ts";
import type { Mending, Moving, Patch } from "../../src/facts/moving.ts";
import { tagName } from "../javascript/components.ts";
import { componentMoving } from "../javascript/moving.ts";
import { AUTO_IMPORT } from "./rules.ts";

export const moving: Moving = { ...componentMoving, isPath: ({ style }) => style !== AUTO_IMPORT, mend };

function mend({ move, imports, lines, reaches }: Mending): Patch[] {
  const renamed = new Map<string, string>();
  for (const { request, target } of imports) {
    if (request.style !== AUTO_IMPORT || target !== move.from || reaches(request, target)) continue;
    const parts = move.to.replace(/(\/index)?(\.\w+)+$/, "").split("/");
    const name = parts.pop()!;
    // Folders stand before the name, less those that it repeats.
    const names = [
      name,
      ...parts.flatMap((_, first) =>
        parts.slice(first).map((__, last) => [...parts.slice(first, first + last + 1), name].join("-")),
      ),
    ];
    const lazy = /^Lazy(?=[A-Z])/.exec(request.module)?.[0] ?? "";
    const tag = names
      .map((one) => lazy + tagName(one.replaceAll("_", "-")))
      .find((module) => reaches({ ...request, module }, target));
    if (tag) renamed.set(request.module, tag);
  }
  if (renamed.size === 0) return [];
  return [...tagsOf(lines.text)].flatMap((tag) => {
    const start = tag.start + (tag.form === "close" ? 2 : 1);
    const written = lines.text.slice(start, start + tag.name.length);
    const name = renamed.get(tagName(written));
    const text =
      name &&
      (/^[A-Z]/.test(written) ? name : /[A-Z]/.test(written) ? name[0]!.toLowerCase() + name.slice(1) : kebab(name));
    return text ? { start, end: start + written.length, text } : [];
  });
}
