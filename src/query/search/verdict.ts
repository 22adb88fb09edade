/** Tells when the first hits are so clearly right that the rest need not be sent. */
import type { Hit } from "./hits.ts";
import type { Query } from "./query.ts";

const MAX_CONVINCING = 3;
/** A hit that scores under this share of the first is seldom the one. */
const FAR_BELOW = 0.5;

/** The hits must come best first. The words of a task or a report seldom say where its fix belongs. */
export function convincingCount({ form, isTask }: Query, hits: Hit[]): number | undefined {
  const count = hits.findIndex(({ score }) => score < FAR_BELOW * hits[0]!.score);
  return form !== "report" && !isTask && hits[0]?.isCertain && count > 0 && count <= MAX_CONVINCING ? count : undefined;
}
