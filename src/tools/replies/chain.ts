/** A chain of calls in words: a line for each hop. */
import { counted } from "../../base/format.ts";
import type { Step } from "../../query/trace/trace.ts";

export const NOT_FOLLOWED = "Calls through function values, events and reflection are not followed.";

export function chainText(steps: Step[]): string {
  const guesses = steps.filter(({ confidence }) => confidence === "AMBIGUOUS").length;
  const [first, last] = [steps[0]!, steps.at(-1)!].map(({ symbol, file }) => symbol ?? file);
  const heading = `${first} → ${last}, ${counted(steps.length - 1, "hop")}${guesses > 0 ? `, ${guesses} unproven` : ""}:`;
  return [heading, ...steps.map(stepText)].join("\n");
}

function stepText({ symbol, file, line, role, confidence, route, isLink, code }: Step): string {
  const how =
    role === "request"
      ? `${isLink ? "link" : "request"} ${route ?? ""}`.trim()
      : role === "overrides"
        ? "may run its override"
        : role;
  const marks = [how !== "call" && how, confidence === "AMBIGUOUS" && "AMBIGUOUS"].filter(Boolean).join(", ");
  return `  ${file}:${line}${symbol ? ` ${symbol}` : ""}${marks && ` (${marks})`}${code && `: ${code}`}`;
}
