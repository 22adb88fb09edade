/** Reads and replaces a table in a Markdown page. A table is known by its headings. */

export function code(text: string): string {
  return `\`${text}\``;
}

function line(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replace(/(?<!\\)\|/g, "\\|")).join(" | ")} |\n`.replaceAll("|  |", "| |");
}

function find(page: string, headings: string[]): string {
  const start = page.indexOf(`\n${line(headings)}`);
  if (start < 0) throw new Error(`The page has no table that starts with "${line(headings).trim()}"`);
  return /^(\|.*\n)+/.exec(page.slice(start + 1))![0];
}

export function readTable(page: string, headings: string[]): string[][] {
  const rows = find(page, headings).trimEnd().split("\n").slice(2);
  return rows.map((row) => row.split(/(?<!\\)\|/).slice(1, -1)).map((cells) => cells.map((cell) => cell.trim()));
}

export function withTable(page: string, headings: string[], rows: string[][]): string {
  const table = `${line(headings)}|${"---|".repeat(headings.length)}\n${rows.map(line).join("")}`;
  return page.replace(find(page, headings), () => table);
}
