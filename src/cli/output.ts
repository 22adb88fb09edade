/**
 * Writes to the standard streams.
 *
 * Writes are synchronous, so a slow reader holds us back instead of filling memory, and an exit loses nothing.
 *
 * @module
 */
import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { codeOf, messageOf, SextantError } from "../base/errors.ts";

export const STDOUT = 1;
export const STDERR = 2;
type Stream = typeof STDOUT | typeof STDERR;

let outlastsReader = false;

/** Whether colour and bars may be shown. */
export function isFancy(stream: Stream): boolean {
  return !process.env.NO_COLOR && process.env.TERM !== "dumb" && isatty(stream);
}

export function write(stream: Stream, data: string | Uint8Array): void {
  // A Windows console would read raw bytes in its own code page.
  if (process.platform === "win32" && isatty(stream)) {
    (stream === STDOUT ? process.stdout : process.stderr).write(data);
    return;
  }
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(stream, bytes, done);
    } catch (error) {
      if (codeOf(error) === "EAGAIN") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
      // Losing the diagnostics is no reason to abandon the work.
      else if (stream === STDERR) return;
      else if (codeOf(error) !== "EPIPE") {
        throw new SextantError(`Cannot write the output: ${messageOf(error)}; check where it is redirected`);
      } else if (outlastsReader) return;
      // The reader has all that it wants, as with `| head`. That is no failure, but it hides none either.
      else process.exit();
    }
  }
}

/** For a command that reports as it works: its work and its verdict must not end with a closed pipe. */
export function outlastReader(): void {
  outlastsReader = true;
}

export function print(text: string): void {
  write(STDOUT, forReader(text.endsWith("\n") ? text : `${text}\n`));
}

/**
 * A terminal would obey the control characters in a project's text, so it is shown their escapes, in the form that is
 * also valid inside JSON. A pipe gets the text as it is.
 */
export function forReader(text: string): string {
  if (!isatty(STDOUT)) return text;
  return text.replace(/\r(?!\n)|[^\P{Cc}\t\r\n]/gu, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}
