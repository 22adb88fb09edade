/** The arguments that narrow a search. */
import * as z from "zod";
import type { Workspace } from "../indexer/workspace.ts";
import type { Scope } from "../search/scope.ts";
import { allFiles } from "../store/catalog.ts";

export const filterArgs = {
  kind: z.string().optional(),
  language: z.string().optional(),
  path: z.string().optional().describe("File, folder or glob"),
};

/** What to say when nothing was found. Other words are no remedy where there was no file to search. */
export async function missNote(workspace: Workspace, { hasFile }: Scope, usual: string): Promise<string> {
  const files = (await workspace.peek(allFiles))?.filter(({ skip }) => !skip) ?? [];
  if (files.length === 0) return "The project has no indexed files.";
  if (!hasFile || files.some(({ path, language }) => hasFile(path, language))) return usual;
  return "No indexed file has that path or language; change the filter, or leave it out.";
}
