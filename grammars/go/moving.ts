/** Moving a file. Its folder is its package, and the end of its name says which builds compile it. */
import { childOf, parentOf } from "../../src/base/folders.ts";
import { baseName } from "../../src/facts/keys.ts";
import type { Mending, Move, Moving, Patch } from "../../src/facts/moving.ts";
import { EMBED } from "./embeds.ts";

const CONSTRAINT =
  /^[_.]|(_(aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos))?(_(386|amd64|arm(64)?|loong64|mips(64)?(le)?|ppc64(le)?|riscv64|s390x|wasm))?(_test)?\.go$/;

export const moving: Moving = { isPath: () => false, refusal, mend };

function refusal({ from, to }: Move): string | undefined {
  if (parentOf(from) !== parentOf(to))
    return "in another folder it would be in another package; only its name can change";
  const [old, now] = [from, to].map((path) => CONSTRAINT.exec(baseName(path))?.[0]);
  return old === now ? undefined : `"${baseName(to)}" would be compiled in other builds; keep the ending "${old}"`;
}

/** A directive that names the file alone follows it, as far as its own folder reaches. */
function mend({ move, path, lines, imports }: Mending): Patch[] {
  const home = childOf(parentOf(path), "_").slice(0, -1);
  return imports.flatMap(({ request: { module, style, line } }): Patch | [] => {
    if (style !== EMBED || home + module !== move.from || !move.to.startsWith(home)) return [];
    const word = [...lines.slice(line).matchAll(/"([^"]*)"|`([^`]*)`|\S+/g)].find((one) => one.includes(module));
    if (!word) return [];
    const [start, name] = [lines.startOf(line) + word.index, move.to.slice(home.length)];
    return { start, end: start + word[0].length, text: word[0] === module && !name.includes(" ") ? name : `"${name}"` };
  });
}
