/**
 * Environment variables, also under the names used by the tools that Sextant replaces.
 *
 * @module
 */

const ALIASES: Record<string, string> = {
  SEXTANT_DB: "CODEROVER_LOCAL_DB",
  SEXTANT_PROJECT: "CODE_OUTLINE_GRAPH_PROJECT",
  SEXTANT_WORKERS: "CODE_OUTLINE_INDEX_WORKERS",
  SEXTANT_EMBED_MODE: "CODEROVER_EMBED_MODE",
  SEXTANT_WATCH: "CODE_OUTLINE_WATCH",
  SEXTANT_BACKGROUND_LARGE_FILES: "CODE_OUTLINE_BACKGROUND_LARGE_FILES",
  SEXTANT_MODE: "CODEROVER_MODE",
  SEXTANT_API_URL: "CODEROVER_API_URL",
  SEXTANT_API_TOKEN: "CODEROVER_API_TOKEN",
};

/** The value of a variable, given by its full name, or of its alias. Empty counts as unset. */
export function variable(name: string): string | undefined {
  const alias = ALIASES[name];
  return process.env[name] || (alias && process.env[alias]) || undefined;
}

export function switchedOn(name: string): boolean {
  return /^(1|true|yes|on)$/i.test(variable(name)?.trim() ?? "");
}
