/** The `confidence_score` that goes with each `confidence`. */
import type { Confidence } from "../../query/graph/view.ts";

export const SCORES: Record<Confidence, number> = { EXTRACTED: 1, INFERRED: 0.8, AMBIGUOUS: 0.3 };
