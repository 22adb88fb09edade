/** A file's text together with the spans that belong to that very text. */
import { join } from "node:path";
import { codeOf, SextantError } from "../../base/errors.ts";
import { Lines } from "../../base/lines.ts";
import type { SymbolFact } from "../../facts/facts.ts";
import type { Workspace } from "../../index/workspace.ts";
import { currentContent } from "../../project/recent-texts.ts";
import type { FileRow } from "../../store/rows.ts";

export interface IndexedFile {
  row: FileRow;
  symbols: SymbolFact[];
}

export interface Page {
  path: string;
  language: string;
  lines: Lines;
  symbols: SymbolFact[];
  problem: string | undefined;
}

/** By path. A file that has just gone is left out. */
export async function pagesOf(workspace: Workspace, files: IndexedFile[]): Promise<Map<string, Page>> {
  const pages = new Map<string, Page>();
  for (const file of files) {
    try {
      pages.set(file.row.path, await pageOf(workspace, file));
    } catch (error) {
      if (!(error instanceof SextantError || codeOf(error))) throw error;
    }
  }
  return pages;
}

/** The index's spans serve while the file is the one that it read, which spares parsing dozens of files. */
async function pageOf(workspace: Workspace, { row, symbols }: IndexedFile): Promise<Page> {
  const { path, language } = row;
  const { hash, text } = currentContent(workspace.root, path);
  if (hash === row.hash && text !== undefined) {
    return { path, language, lines: new Lines(text), symbols, problem: row.problem };
  }
  const { lines, outline } = await workspace.source(join(workspace.root, path));
  return { path, language, lines, symbols: outline.symbols, problem: outline.problem };
}

/** Where an indexed symbol is on its page, unless it has just gone. */
export function symbolOn(page: Page, { key, qualified }: SymbolFact): SymbolFact | undefined {
  return page.symbols.find((symbol) => symbol.key === key && symbol.qualified === qualified);
}
