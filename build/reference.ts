/**
 * Generates the manual's reference tables from the code: `npx bun build/reference.ts` rewrites them.
 *
 * What the code cannot say, a tool's result and a client's user file, is written in the page and kept.
 *
 * @module
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ArgDef, ArgsDef, CommandMeta } from "citty";
import * as limits from "../src/base/limits.ts";
import { COMMANDS } from "../src/cli/commands.ts";
import { INDEXING_ARGS } from "../src/cli/indexing.ts";
import { frameworks } from "../src/languages/frameworks.ts";
import { listed } from "../src/mcp/listing.ts";
import { CLIENTS } from "../src/setup/clients.ts";
import { EDITING_TOOLS, TOOLS } from "../src/tools/index.ts";
import { withLanguageTable } from "./language-table.ts";
import { code, readTable, withTable } from "./markdown-table.ts";

export const DOCS: string = join(import.meta.dirname, "../docs");
export const CLIENT_HEADINGS: string[] = ["Client", "Project file", "User file"];

type Argument = [name: string, declared: ArgDef & { alias?: string | string[]; repeatable?: boolean }];

/** The cell that the page has for `name`, in the table with these headings. */
function written(page: string, headings: string[], name: string, column: number): string | undefined {
  return readTable(page, headings).find(([first]) => first?.startsWith(code(name)))?.[column];
}

/** Arguments that many tools share, under the word that the page explains them by. */
const ARGUMENT_GROUPS: Record<string, string[]> = {
  filters: ["kind?", "language?", "path?"],
  paging: ["limit?", "offset?"],
};

function withTools(page: string): string {
  const headings = ["Tool", "Arguments", "Result"];
  const rows = [...TOOLS, ...EDITING_TOOLS].map((tool) => {
    const { properties = {}, required = [] } = listed(tool).inputSchema;
    const names = Object.keys(properties).map((name) => code(required.includes(name) ? name : `${name}?`));
    const grouped = Object.entries(ARGUMENT_GROUPS).reduce(
      (text, [word, group]) => text.replace(group.map(code).join(", "), word),
      names.join(", "),
    );
    const title = EDITING_TOOLS.includes(tool) ? `${code(tool.name)} (opt-in)` : code(tool.name);
    return [title, grouped, written(page, headings, tool.name, 2) ?? listed(tool).description!];
  });
  return withTable(page, headings, rows);
}

function flag([name, { type, alias = [], valueHint = "value" }]: Argument): string {
  const long = type === "boolean" ? `--${name}` : `--${name} ${valueHint.toUpperCase()}`;
  return [long, ...[alias].flat().map((letter) => `-${letter}`)].map(code).join("/");
}

function positional([name, { required, repeatable }]: Argument): string {
  const word = `${name.toUpperCase()}${repeatable ? "..." : ""}`;
  return required === false ? `[${word}]` : word;
}

/** Nearly every command has these, so the page names them once. */
const COMMON_FLAGS: string[] = ["json", "project"];

async function withCommands(page: string): Promise<string> {
  const isFlag = ([, { type }]: Argument): boolean => type !== "positional";
  const isListed = (each: Argument): boolean => isFlag(each) && !COMMON_FLAGS.includes(each[0]);
  const indexing = (Object.entries(INDEXING_ARGS) as Argument[]).filter(isListed);
  const rows: string[][] = [];
  for (const [name, load] of Object.entries(COMMANDS)) {
    const { meta, args = {} } = (await load()) as { meta: CommandMeta; args?: ArgsDef };
    const declared = Object.entries(args) as Argument[];
    const indexes = indexing.every(([each]) => each in args);
    const own = declared.filter((each) => isListed(each) && !(indexes && each[0] in INDEXING_ARGS)).map(flag);
    const usage = [name, ...declared.filter((each) => !isFlag(each)).map(positional)].join(" ");
    rows.push([
      code(usage),
      meta.description ?? "",
      [...(indexes ? ["[Indexing](#indexing)"] : []), ...own].join(", "),
    ]);
  }
  const flags = indexing.map((each) => [flag(each), each[1].description ?? ""]);
  return withTable(withTable(page, ["Command", "Does", "Flags"], rows), ["Flag", "Does"], flags);
}

function withClients(page: string): string {
  const rows = CLIENTS.map(({ name, project }) => [
    code(name),
    project.map(code).join(", or an existing ") || "None",
    written(page, CLIENT_HEADINGS, name, 2) ?? "",
  ]);
  return withTable(page, CLIENT_HEADINGS, rows);
}

function withLimits(page: string): string {
  const { formatLimit } = limits;
  const number = (count: number): string => count.toLocaleString("en-US");
  const large = "Skipped, unless `--background-large-files` or `maxFileSize` allows it. File tools still parse it";
  return withTable(
    page,
    ["What", "Limit", "Past it"],
    [
      ["A file in the index", `Under ${formatLimit(limits.LARGE_FILE_BYTES)}`, large],
      ["Any file", formatLimit(limits.MAX_FILE_BYTES), "Never read"],
      [
        "One parse",
        `${limits.MAX_PARSE_MS / 1000} s of CPU time`,
        "Reported and indexed as plain text; the rest go on",
      ],
      ["Files in a project", number(limits.MAX_FILES), "Refused"],
      ["A query", `${number(limits.MAX_QUERY_CHARS)} characters`, "Refused"],
      ["A text search", `${limits.MAX_TEXT_SEARCH_MS / 1000} s`, "Gives what it has, and the file where it stopped"],
      ["An MCP result", `${number(limits.MAX_RESULT_CHARS)} characters`, "[Cut](tools.md#results), with a note"],
    ],
  );
}

const FAMILY_TITLES: Record<string, string> = {
  csharp: "C#",
  javascript: "JavaScript, TypeScript",
  dotnet: "C#",
  jvm: "Java, Kotlin",
  php: "PHP",
};

function withFrameworks(page: string): string {
  const sorted = frameworks.toSorted((a, b) => a.title.localeCompare(b.title, "en"));
  const byLanguage = Map.groupBy(
    sorted,
    ({ family }) => FAMILY_TITLES[family] ?? family[0]!.toUpperCase() + family.slice(1),
  );
  const rows = [...byLanguage].map(([language, members]) => [
    language,
    members.map(({ title, covers }) => `**${title}**: ${covers.join(", ")}.`).join(" "),
  ]);
  rows.sort((a, b) => a[0]!.localeCompare(b[0]!, "en"));
  return withTable(page, ["Language", "Frameworks"], rows);
}

/** Each page that has generated tables, and what brings them up to date. */
export const GENERATORS: Record<string, (page: string) => string | Promise<string>> = {
  "tools.md": withTools,
  "commands.md": withCommands,
  "clients.md": withClients,
  "limits.md": withLimits,
  "languages.md": withLanguageTable,
  "frameworks.md": withFrameworks,
};

if (import.meta.main) {
  for (const [name, generate] of Object.entries(GENERATORS)) {
    writeFileSync(join(DOCS, name), await generate(readFileSync(join(DOCS, name), "utf8")));
  }
}
