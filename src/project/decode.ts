/** Turns a file's bytes into the text that Sextant works with. */
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { UNDECODED } from "../base/placeholders.ts";
import { maskSecrets } from "./masking/mask.ts";

/** As far as git looks for a NUL. */
export const SNIFF_BYTES = 8000;

/** A project's file as it may be indexed and served: with its secrets masked. Undefined for a binary file. */
export function sourceText(bytes: Uint8Array, path: string): string | undefined {
  const text = plainText(bytes);
  return text && maskSecrets(text, path);
}

/** For the files that steer Sextant, which it never shows. */
export function plainText(bytes: Uint8Array): string | undefined {
  if (isBinary(bytes)) return undefined;
  const text = legacyHookDecode(bytes);
  // Where CRs are the only line ends, editors and compilers count lines by them.
  const firstEnd = text.indexOf("\n");
  return firstEnd === -1 || firstEnd === text.length - 1 ? text.replace(/\r(?!\n)/g, "\n") : text;
}

/** Source may have a NUL in a string, so it takes more than that: bytes that are no text, or no lines. */
export function isBinary(bytes: Uint8Array): boolean {
  if (!bytes.subarray(0, SNIFF_BYTES).includes(0)) return false;
  // UTF-16 text is full of zero bytes, so only the decoded head can tell.
  const head = legacyHookDecode(bytes.subarray(0, SNIFF_BYTES));
  if (!head.includes("\0")) return false;
  const controls = head.match(/[^\P{Cc}\s]/gu)!.length;
  return controls * 10 > head.length || !head.includes("\n") || head.slice(0, -1).includes(UNDECODED);
}

/** In hex: PNG, JPEG, GIF, RIFF, PDF, ZIP, gzip, ELF, WebAssembly and MP4. */
const SIGNATURE = /^(89504e47|ffd8ff|47494638|52494646|25504446|504b0304|1f8b08|7f454c46|0061736d|.{8}66747970)/;

/** Whether a binary file starts as a known format does. A video stream, called `.ts`, has a `G` every 188 bytes. */
export function hasSignature(bytes: Uint8Array): boolean {
  const isStream = bytes[1] !== 0 && [0, 188, 376, 564].every((at) => bytes[at] === 0x47);
  return isStream || SIGNATURE.test(Buffer.from(bytes.subarray(0, 8)).toString("hex"));
}
