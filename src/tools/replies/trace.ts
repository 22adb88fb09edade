/** The chains between two symbols or routes, or what is known where there is none. */
import { counted, echo, few } from "../../base/format.ts";
import type { Gap, Reach } from "../../query/trace/gap.ts";
import { trace } from "../../query/trace/trace.ts";
import type { Context, Rendered } from "../answer.ts";
import { chainText, NOT_FOLLOWED } from "./chain.ts";

export async function traceReply(context: Context, from: string, to: string): Promise<Rendered> {
  const data = await trace(context, from, to);
  const { paths, gap, reverse } = data;
  if (!gap) return { text: paths.map(chainText).join("\n\n"), data };
  const lines = [
    `No chain was found from ${echo(from)} to ${echo(to)}.`,
    `${echo(from)} reaches ${reachText(gap.from)}.`,
    `${echo(to)} is reached from ${reachText(gap.to)}.`,
    unknownText(gap),
    NOT_FOLLOWED,
    reverse ? `The reverse exists: ${chainText(reverse)}` : "No chain was found in reverse either.",
  ];
  return { text: lines.filter(Boolean).join("\n"), data };
}

function reachText({ count, hops, isComplete, furthest }: Reach): string {
  if (count === 0) return "no function that is known";
  const extent = `${isComplete ? "" : "at least "}${counted(count, "function")} within ${counted(hops, "hop")}`;
  return `${extent}, as far as ${furthest.slice(0, 3).join(", ")}`;
}

function unknownText({ unknownCalls, leads }: Gap): string {
  if (unknownCalls === 0) return "";
  const sites = leads.map(({ file, line, name }) => `${name} at ${file}:${line}`);
  const rest = sites.length > 0 ? `; these bear a name from the other side: ${few(sites)}` : "";
  return `On the way, the callee of ${counted(unknownCalls, "call")} is unknown${rest}.`;
}
