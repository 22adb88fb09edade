/** JSON, with comments and trailing commas: the keys of objects, outside arrays. */
import { visit } from "jsonc-parser";
import type { Facts } from "../../src/extract/facts.ts";
import type { Language } from "../../src/extract/language.ts";
import type { Lines } from "../../src/extract/lines.ts";
import type { Range } from "../../src/extract/node.ts";
import { type Key, keyFacts } from "./keys.ts";

export const json: Language = {
  name: "json",
  extensions: [".json", ".jsonc", ".webmanifest", ".geojson", ".avsc", ".code-workspace", ".code-snippets"],
  filenames: /^\.(babelrc|swcrc|jshintrc|watchmanconfig)$/,
  data: true,
  scan,
};

function scan(lines: Lines, path: string): Facts {
  const keys: Key[] = [];
  const comments: Range[] = [];
  /** For each open object or array, where its keys go; nowhere inside an array. */
  const open: (Key[] | undefined)[] = [];
  let error: number | undefined;
  const extend = (offset: number, length: number): void => {
    const key = open.at(-1)?.at(-1);
    if (key) key.end = offset + length;
  };
  const close = (offset: number, length: number): void => {
    open.pop();
    extend(offset, length);
  };
  try {
    visit(
      lines.text,
      {
        onObjectBegin: () => void open.push(open.length === 0 ? keys : open.at(-1)?.at(-1)?.children),
        onArrayBegin: () => void open.push(undefined),
        onObjectProperty: (name, start, length) =>
          open.at(-1)?.push({ name, start, end: start + length, children: [] }),
        onLiteralValue: (_value, offset, length) => extend(offset, length),
        onObjectEnd: close,
        onArrayEnd: close,
        onComment: (start, length) => comments.push({ start, end: start + length }),
        onError: (_code, offset) => {
          error ??= offset;
        },
      },
      { allowTrailingComma: true, allowEmptyContent: true },
    );
  } catch (thrown) {
    // The visitor recurses, so only the stack limits nesting.
    if (!(thrown instanceof RangeError)) throw thrown;
    return { ...keyFacts(lines, path, { keys, comments }), problem: "nested too deeply to read" };
  }
  return keyFacts(lines, path, { keys, comments, error });
}
