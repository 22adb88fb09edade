/** The token benchmark's baselines: what an agent does with only a shell. docs/tokens.md describes them. */
import { spawnSync } from "node:child_process";
import { extname } from "node:path";
import { commentStart, type Definition, linesOf, type Task } from "./tasks.ts";

/** One round trip. */
export interface Exchange {
  request: string;
  reply: string;
}

const WINDOW = 40;
const LINES_ABOVE = 5;

/** For each extension: ripgrep's file type, and a declaration up to the end of its name. */
const LANGUAGES: Record<string, { type: string; declaration: string }> = {
  ".py": { type: "py", declaration: String.raw`^\s*(async def|def|class) \w+` },
  ".go": { type: "go", declaration: String.raw`^(func( \(.*?\))?|type) \w+` },
  ".ts": {
    type: "ts",
    declaration: String.raw`^(export )?(async )?(function|class|interface|type|const) \w+|^  (\w+ )*(?!if|for|while|switch|return)#?\w+(?=\??[(<]|\??: [(<])`,
  },
};

function shell(root: string, request: string): Exchange {
  // The order of files and the heading layout are fixed here, as in a user's configuration, and cost no tokens.
  const command = request.replace(/^rg /, "rg --no-config --sort path --heading ");
  const run = spawnSync("sh", ["-c", command], { cwd: root, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
  if (run.status !== 0 && run.status !== 1) throw new Error(`${request} failed: ${run.error ?? run.stderr}`);
  return { request, reply: run.stdout };
}

function languageOf(file: string): (typeof LANGUAGES)[string] {
  const language = LANGUAGES[extname(file)];
  if (!language) throw new Error(`No baseline for ${file}; add its extension to LANGUAGES`);
  return language;
}

/** Is told which files hold the answer, at no cost. */
export function wholeFiles(root: string, task: Task): Exchange[] {
  const places = task.kind === "callers" ? task.sites : [task.kind === "find" ? task.target : task];
  return [shell(root, `cat ${[...new Set(places.map(({ file }) => file))].join(" ")}`)];
}

/** `lean` is a lower bound: it knows a function's exact lines, and does without signatures and context. */
export function ripgrep(root: string, task: Task, lean: boolean): Exchange[] {
  if (task.kind === "find") return findAndRead(root, task.target, task.description, lean);
  if (task.kind === "outline") {
    return [shell(root, `rg -nP${lean ? "o" : ""} '${languageOf(task.file).declaration}' ${task.file}`)];
  }
  const { file, name, kind } = task.target;
  const pattern = `${kind === "method" ? "\\." : "\\b"}${name}${extname(file) === ".ts" ? "[(<?]" : "\\("}`;
  return [shell(root, `rg -n ${lean ? "" : "-C2 "}-t${languageOf(file).type} '${pattern}'`)];
}

/** What is searched for, in turn. */
export function patternsFor(description: string): string[] {
  const words = [...new Set(description.match(/[A-Za-z]+/g))];
  const longest = words.toSorted((a, b) => b.length - a.length).slice(0, 2);
  return [words.filter((word) => longest.includes(word)).join(".*"), words.slice(0, 3).join(".*"), ...longest];
}

/** Of the numbered rows that a search shows for the target's file, the first line in the target or its comment. */
export function hitAmong(rows: string[], root: string, target: Definition): number | undefined {
  const top = commentStart(linesOf(root, target.file), target);
  return rows.map((row) => Number.parseInt(row, 10)).find((line) => top <= line && line <= target.end);
}

function findAndRead(root: string, target: Definition, description: string, lean: boolean): Exchange[] {
  const { file, start, end } = target;
  const { type } = languageOf(file);
  const exchanges: Exchange[] = [];
  for (const pattern of patternsFor(description)) {
    const search = shell(root, `rg -ni -t${type} ${type === "go" ? "-g '!*_test.go' " : ""}'${pattern}'`);
    exchanges.push(search);
    const rows = search.reply.split("\n\n").find((group) => group.startsWith(`${file}\n`)) ?? "";
    const hit = hitAmong(rows.split("\n"), root, target);
    if (hit === undefined) continue;

    const read = (from: number, to: number) => exchanges.push(shell(root, `sed -n ${from},${to}p ${file}`));
    const first = lean ? start : Math.max(1, hit - LINES_ABOVE);
    let last = lean ? end : first + WINDOW - 1;
    read(first, last);
    if (first > start) read(start, first - 1);
    for (let size = 2 * WINDOW; last < end; last += size, size *= 2) read(last + 1, last + size);
    break;
  }
  return exchanges;
}
