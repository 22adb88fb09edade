/**
 * The documented limits. Past one, the refusal is quick and names it.
 *
 * @module
 */

/** From this size a file is left out of the index, unless a setting says otherwise. */
export const LARGE_FILE_BYTES = 512 * 1024;
/** Nothing larger is ever read. */
export const MAX_FILE_BYTES = 16 * 1024 * 1024;
export const MAX_PARSE_MS = 10_000;
export const MAX_FILES = 500_000;
export const MAX_QUERY_CHARS = 32_000;
export const MAX_TEXT_SEARCH_MS = 10_000;
/** On each side of a match, so that one match and its neighbours always fit in a result. */
export const MAX_CONTEXT_LINES = 50;
export const MAX_RESULT_CHARS = 24_000;

/** A size as a person would have set it: "512 KiB", "16 MiB", "1000 bytes". */
export function formatLimit(bytes: number): string {
  if (bytes % (1024 * 1024) === 0) return `${bytes / (1024 * 1024)} MiB`;
  return bytes % 1024 === 0 ? `${bytes / 1024} KiB` : `${bytes} bytes`;
}
