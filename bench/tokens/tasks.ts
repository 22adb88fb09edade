/** Draws the token benchmark's tasks from a compiler's truth file, so that no tool under test has a say in them. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { REWORDED } from "./reworded.ts";

const SEED = "tokens-1";
const PER_PROJECT = { find: 22, outline: 6, callers: 14 };
const BIG_FILE_LINES = 300;
const MIN_DESCRIPTION_WORDS = 5;

export interface Definition {
  file: string;
  name: string;
  qualified: string;
  kind: string;
  start: number;
  end: number;
}

interface CallSite {
  file: string;
  line: number;
  caller: string;
}

export type Task =
  | { kind: "find"; target: Definition; description: string; isReworded?: boolean }
  | { kind: "outline"; file: string; definitions: Definition[] }
  | { kind: "callers"; target: Definition; sites: CallSite[] };

interface Truth {
  definitions: Definition[];
  calls: { from: string; to: string; line: number; kind?: string }[];
}

export function linesOf(root: string, file: string): string[] {
  return readFileSync(join(root, file), "utf8").split("\n");
}

export function drawTasks(root: string, truthFile: string): Task[] {
  const truth: Truth = JSON.parse(readFileSync(truthFile, "utf8"));
  const definitions = truth.definitions.filter(({ file }) => !/_test\.go$|\.pb\.go$/.test(file));
  const address = ({ file, qualified }: Definition) => `${file}#${qualified}`;
  // Constructors and operators are not called by their names, which would be unfair to a text search.
  const functions = definitions.filter(
    ({ kind, name }) => /^(function|method)$/.test(kind) && !/^(__\w+__|constructor)$/.test(name),
  );

  const find = draw(functions, (target) => `find ${address(target)}`).flatMap((target): Task[] => {
    const description = descriptionOf(root, target);
    return description.split(" ").length < MIN_DESCRIPTION_WORDS ? [] : [{ kind: "find", target, description }];
  });
  const files = [...new Set(functions.map(({ file }) => file))];
  const outline = draw(files, (file) => `outline ${file}`)
    .filter((file) => linesOf(root, file).length >= BIG_FILE_LINES)
    .map((file): Task => ({ kind: "outline", file, definitions: outermost(functions, definitions, file) }));
  const callers = draw(functions, (target) => `callers ${address(target)}`).flatMap((target): Task[] => {
    const sites = truth.calls
      .filter(({ to, kind = "call" }) => to === address(target) && kind === "call")
      .map(({ from, line }) => ({ file: from.split("#")[0]!, line, caller: from.split(/[#.]/).at(-1)! }));
    return sites.length < 2 ? [] : [{ kind: "callers", target, sites }];
  });
  const reworded = functions.flatMap((target): Task[] => {
    const description = REWORDED[address(target)];
    return description ? [{ kind: "find", target, description, isReworded: true }] : [];
  });
  return [
    ...find.slice(0, PER_PROJECT.find),
    ...reworded,
    ...outline.slice(0, PER_PROJECT.outline),
    ...callers.slice(0, PER_PROJECT.callers),
  ];
}

/** A shuffle that depends only on the seed and on each item's key. Items with one key count once. */
function draw<T>(items: T[], key: (item: T) => string): T[] {
  const hashed = new Map(
    items.map((item) => [
      createHash("sha256")
        .update(`${SEED} ${key(item)}`)
        .digest("hex"),
      item,
    ]),
  );
  return [...hashed.keys()].sort().map((hash) => hashed.get(hash)!);
}

function outermost(functions: Definition[], all: Definition[], file: string): Definition[] {
  const bodies = all.filter((outer) => outer.file === file && /^(function|method)$/.test(outer.kind));
  return functions.filter(
    (inner) => inner.file === file && !bodies.some((outer) => outer.start < inner.start && inner.end <= outer.end),
  );
}

/** The first line of the comment that ends just above a definition, or the definition's own. */
export function commentStart(lines: string[], { start }: Definition): number {
  let first = start;
  while (/^\s*(\/\/|\/\*|\*)/.test(lines[first - 2] ?? "")) first--;
  return first;
}

/** The first sentence of the documentation, without the function's own name. */
function descriptionOf(root: string, target: Definition): string {
  const lines = linesOf(root, target.file);
  const doc =
    extname(target.file) === ".py"
      ? (/:\n\s*r?"""([\s\S]*?)"""/.exec(lines.slice(target.start - 1, target.end).join("\n"))?.[1] ?? "")
      : lines
          .slice(commentStart(lines, target) - 1, target.start - 1)
          .map((line) => line.replace(/^\s*(\/\/|\/\*+|\*\/|\*)|\*\/\s*$/g, ""))
          .join("\n");
  const sentence = doc.trim().split(/\.\s|\.$|\n\s*\n|\n\s*@/)[0]!;
  return sentence
    .split(/\b/)
    .filter((word) => word !== target.name)
    .join("")
    .replace(/\s+/g, " ")
    .trim();
}

/** Whether the replies hold what the task asks for. `namesSuffice` accepts a caller's name without its calling line. */
export function answers(root: string, task: Task, text: string, namesSuffice = false): boolean {
  if (task.kind === "find") {
    const { file, start, end } = task.target;
    return linesOf(root, file)
      .slice(start - 1, end)
      .every((line) => text.includes(line.trim()));
  }
  const words = new Set(text.match(/[\w$]+/g));
  const named = (name: string) => words.has(name.replace("#", ""));
  if (task.kind === "outline") return task.definitions.every(({ name }) => named(name));
  const rows = text.split("\n");
  return task.sites.every(({ file, line, caller }) => {
    if (namesSuffice && text.includes(file) && (caller === "" || named(caller))) return true;
    const code = linesOf(root, file)[line - 1]!.trim().slice(0, 40);
    return rows.some((row) => Number.parseInt(row, 10) === line && row.includes(code));
  });
}
