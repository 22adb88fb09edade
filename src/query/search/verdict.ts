/** How far a ranking can be trusted: whether its first hits are clearly right, or all of them are guesses. */
import { termsOfWord } from "../../index/terms/terms.ts";
import type { KeywordScores } from "./keywords.ts";
import type { Query } from "./query.ts";

export interface Miss {
  /** The query's words that the project lacks, as they were written. */
  lacking: string[];
}

const MAX_CONVINCING = 3;
/** A hit that scores under this share of the first is seldom the one. */
const FAR_BELOW = 0.6;

export function missOf({ words, form }: Query, { worth }: KeywordScores): Miss | undefined {
  const lacking = words.filter((word) => !termsOfWord(word).some((term) => worth.has(term)));
  return form !== "report" && lacking.length * 2 > words.length ? { lacking } : undefined;
}

/** The hits must come best first. */
export function convincingCount({ form }: Query, hits: { score: number }[]): number | undefined {
  const count = hits.findIndex(({ score }) => score < FAR_BELOW * hits[0]!.score);
  return form !== "report" && count > 0 && count <= MAX_CONVINCING ? count : undefined;
}
