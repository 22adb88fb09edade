/** The project around the current folder, for commands that also work outside one. */
import { findRoot } from "../project/root.ts";

export function currentProject(): string | undefined {
  try {
    return findRoot(undefined);
  } catch {
    return undefined;
  }
}
