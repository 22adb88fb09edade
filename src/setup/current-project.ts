/** The project around a folder, for commands that also work outside one. */
import { SextantError } from "../base/errors.ts";
import { findRoot } from "../project/root.ts";

export function currentProject(folder?: string): string | undefined {
  try {
    return findRoot(undefined, folder);
  } catch (error) {
    if (error instanceof SextantError) return undefined;
    throw error;
  }
}
