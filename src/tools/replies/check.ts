/** `check`'s answer: its faults in words, grouped by cause so that each is said once. */
import { counted, printable } from "../../base/format.ts";
import type { Checked, PlacedFault } from "../../query/check/check.ts";
import type { Misfit } from "../../resolve/faults/arguments.ts";
import type { Section } from "../sections.ts";

interface Entry {
  file: string;
  line: number;
  symbol: string | null;
  kind: PlacedFault["kind"];
  message: string;
  code: string;
}

export interface CheckData {
  findings: Entry[];
  unproven: Entry[];
  unchecked: { file: string; reason: string }[];
}

const COVERED = "names, imports, arguments, abstract members, routes and syntax; types are not checked";
const HIDDEN = {
  private: "is not visible from here",
  unreachable: "can no longer be reached from here",
  unimported: "is no longer imported",
  misfiled: "is not in the file that its name calls for",
  undefined: "is declared, but no longer defined",
};

export function checkData({ faults, unchecked }: Checked): CheckData {
  const entries = (isProven: boolean): Entry[] =>
    faults
      .filter((fault) => fault.isProven === isProven)
      .map((fault) => {
        const { file, line, symbol = null, kind, code } = fault;
        return { file, line, symbol, kind, message: messageOf(fault), code };
      });
  return {
    findings: entries(true),
    unproven: entries(false),
    unchecked: unchecked.map(({ path, reason }) => ({ file: path, reason })),
  };
}

/** The first line of the answer. It is an all-clear only if nothing is in doubt, which `hasNotes` may also say. */
export function checkSummary({ findings, unproven, unchecked }: CheckData, hasNotes: boolean): string {
  const doubts = [
    unproven.length > 0 && `${counted(unproven.length, "line")} may be broken`,
    unchecked.length > 0 && `${counted(unchecked.length, "file")} could not be checked`,
  ].filter(Boolean);
  if (findings.length > 0) return `${[`${counted(findings.length, "line")} broken`, ...doubts].join("; ")}.`;
  if (doubts.length > 0) return `Nothing is proven broken, but ${doubts.join(", and ")}.`;
  return `Nothing is broken in ${COVERED}${hasNotes ? "; but see the note" : ""}.`;
}

/** Past `maxCauses`, the rest share one section, so that their headings cannot fill a reply. */
export function checkSections(
  { findings, unproven, unchecked }: CheckData,
  maxCauses = Number.POSITIVE_INFINITY,
): Section[] {
  const byCause = (label: string, entries: Entry[]): Section[] => {
    const causes = [...Map.groupBy(entries, ({ message }) => message)];
    const sections = causes.slice(0, maxCauses).map(([message, group]) => ({
      heading: `${label}, as ${printable(message)}`,
      rows: group.map(({ file, line, code }) => `${file}:${line} ${code}`),
    }));
    const rest = causes.slice(maxCauses).flatMap(([, group]) => group);
    return [
      ...sections,
      { heading: `${label} otherwise`, rows: rest.map(({ file, line, message }) => `${file}:${line} ${message}`) },
    ];
  };
  const unread = { heading: "Not checked", rows: unchecked.map(({ file, reason }) => `${file}: ${reason}`) };
  return [...byCause("Broken", findings), ...byCause("May be broken", unproven), unread].filter(
    ({ rows }) => rows.length > 0,
  );
}

function messageOf(fault: PlacedFault): string {
  const { subject } = fault;
  switch (fault.kind) {
    case "removed":
    case "mention":
      return fault.successor ? `${subject} is now ${fault.successor}` : `${subject} was removed`;
    case "hidden":
      return `${subject} ${HIDDEN[fault.how]}`;
    case "arguments":
      return `${subject} ${misfitWords(fault.misfit)}`;
    case "unimplemented":
      return `${subject} is not implemented`;
    case "override":
      return `${subject} is gone, so this overrides nothing`;
    case "route":
      return `the route ${subject} is gone`;
    case "missing":
      if (fault.isUnbound) return `${subject} is neither declared nor imported here`;
      return fault.from ? `${fault.from} has no ${subject}` : `${subject} does not exist`;
    case "syntax":
      return "there is a new syntax error";
  }
}

function misfitWords(misfit: Misfit): string {
  if (misfit.cause === "labels") return "has other argument labels";
  if (misfit.cause === "surplus") return `takes ${counted(misfit.taken, "argument")}, not ${misfit.given}`;
  if (misfit.cause === "twice") return `gets ${misfit.parameter} twice`;
  if (misfit.isProp) return `${misfit.cause === "unknown" ? "has no" : "needs the"} prop ${misfit.parameter}`;
  if (misfit.cause === "unknown") return `has no parameter ${misfit.parameter}`;
  return `needs ${misfit.parameter ? `the argument ${misfit.parameter}` : "more arguments"}`;
}
