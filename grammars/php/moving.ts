/** Moving a file that is required by its path. One that an autoloader finds by its class's name has to stay. */
import { foldersAbove } from "../../src/base/folders.ts";
import { baseName } from "../../src/facts/keys.ts";
import type { Move, Moving } from "../../src/facts/moving.ts";

export const moving: Moving = { isPath: ({ style }) => style === "file", refusal, ownPlace: /\b__(DIR|FILE)__\b/ };

function refusal({ from, code, before }: Move): string | undefined {
  const stem = baseName(from).replace(/\..*/, "");
  const named = code?.declarations.find(({ form, name }) => form === "class" && name.split("\\").at(-1) === stem);
  const isAutoloaded =
    code?.package || foldersAbove(from).some((folder) => before.has(`${folder && `${folder}/`}composer.json`));
  return named && isAutoloaded
    ? `an autoloader finds ${stem} by this path; rename the class, and the file follows`
    : undefined;
}
