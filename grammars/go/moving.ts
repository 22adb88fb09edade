/** Moving a file. Its folder is its package, and the end of its name says which builds compile it. */
import { parentOf } from "../../src/base/folders.ts";
import { baseName } from "../../src/facts/keys.ts";
import type { Move, Moving } from "../../src/facts/moving.ts";

const CONSTRAINT =
  /^[_.]|(_(aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos))?(_(386|amd64|arm(64)?|loong64|mips(64)?(le)?|ppc64(le)?|riscv64|s390x|wasm))?(_test)?\.go$/;

export const moving: Moving = { isPath: () => false, refusal };

function refusal({ from, to }: Move): string | undefined {
  if (parentOf(from) !== parentOf(to))
    return "in another folder it would be in another package; only its name can change";
  const [old, now] = [from, to].map((path) => CONSTRAINT.exec(baseName(path))?.[0]);
  return old === now ? undefined : `"${baseName(to)}" would be compiled in other builds; keep the ending "${old}"`;
}
