/** What an edit must know of a file's text to fit into it. It is never stored. */
import type { Range } from "./facts.ts";

/** The lists are in no order. */
export interface Layout {
  /** The spans that scanners give their symbols, by key. Some hold only a head. */
  spans: Map<number, Range>;
  comments: Range[];
  /** The strings that a grammar read across several lines, less docstrings. */
  literals: Range[];
  /** Where blocks start that indentation makes, and that hold nothing. */
  emptyBlocks: number[];
  /** Where a grammar's errors start. */
  errors: number[];
}
