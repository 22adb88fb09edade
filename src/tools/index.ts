/** Every tool, in the order that a server lists them. */
import { editSymbol } from "./edit-symbol.ts";
import { findByKeyword } from "./find-by-keyword.ts";
import { findDependencies } from "./find-dependencies.ts";
import { findReferences } from "./find-references.ts";
import { findSymbol } from "./find-symbol.ts";
import { findText } from "./find-text.ts";
import { getContext } from "./get-context.ts";
import { getFileHeader } from "./get-file-header.ts";
import { getImpact } from "./get-impact.ts";
import { getLineRange } from "./get-line-range.ts";
import { getOutlineSummary } from "./get-outline-summary.ts";
import { getSymbol } from "./get-symbol.ts";
import { indexProject } from "./index-project.ts";
import { listOutline } from "./list-outline.ts";
import { pruneProject } from "./prune-project.ts";
import { readSymbolBody } from "./read-symbol-body.ts";
import { renameSymbol } from "./rename-symbol.ts";
import { resolveEditTarget } from "./resolve-edit-target.ts";
import { searchCode } from "./search-code.ts";
import type { Tool } from "./tool.ts";
import { updateProject } from "./update-project.ts";

export const TOOLS: Tool[] = [
  getContext,
  resolveEditTarget,
  findByKeyword,
  getSymbol,
  readSymbolBody,
  listOutline,
  getOutlineSummary,
  getFileHeader,
  getLineRange,
  searchCode,
  findText,
  findReferences,
  findSymbol,
  findDependencies,
  getImpact,
  indexProject,
  updateProject,
  pruneProject,
];

/** These write source, so a server offers them only with `--edit`. */
export const EDITING_TOOLS: Tool[] = [renameSymbol, editSymbol];
