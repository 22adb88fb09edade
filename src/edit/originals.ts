/** Reads the files that an edit may change. */
import { plainText } from "../project/decode.ts";
import { readBytes } from "../project/read.ts";
import { type Original, Refusal } from "./plan.ts";

/** `path` is a file of the index. Whether it may be written is judged when the edit is applied. */
export function readOriginal(root: string, path: string): Original {
  const { bytes } = readBytes(root, path);
  const text = plainText(bytes);
  if (text === undefined) throw new Refusal(`Cannot edit "${path}": it is a binary file`);
  return { path, bytes, text };
}
