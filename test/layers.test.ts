/** The layers of docs/architecture.md, checked against the imports that Sextant finds in its own source. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { project, REPOSITORY } from "./support/sextant.ts";

/** A folder imports only from the rows above it. */
const LAYERS = [
  ["src/base", "src/assets.ts", "src/threads.ts"],
  ["src/facts"],
  ["src/extract", "src/project"],
  ["grammars"],
  ["src/frameworks"],
  ["src/languages"],
  ["src/resolve", "src/store"],
  ["src/index"],
  ["src/query"],
  ["src/edit"],
  ["src/tools"],
  ["src/remote"],
  ["src/mcp"],
  ["src/setup"],
  ["src/cli"],
  ["src/main.ts", "src/embed-worker.ts", "src/index-worker.ts", "src/parse-worker.ts", "src/stat-worker.ts"],
];

/** A language imports another only as its dialect, as the host of its code, or to run on its platform. */
const BORROWS = {
  cpp: ["c"],
  objc: ["c"],
  typescript: ["javascript"],
  javascript: ["typescript"],
  eex: ["elixir"],
  elixir: ["erlang"],
  groovy: ["java"],
  kotlin: ["java"],
  scala: ["java"],
  less: ["css"],
  sass: ["css"],
  scss: ["css"],
  sqlite: ["sql"],
  astro: ["javascript", "typescript"],
  html: ["javascript", "typescript"],
  notebook: ["python"],
  svelte: ["javascript", "typescript"],
  blade: ["html", "php"],
  erb: ["html", "ruby"],
  gotemplate: ["html"],
  haml: ["erb", "html"],
  jinja: ["html"],
  razor: ["csharp", "html"],
  slim: ["erb", "haml"],
  twig: ["html", "jinja"],
  xaml: ["csharp", "xml"],
  mybatis: ["java", "xml"],
  vue: ["javascript", "typescript"],
};

/** These work on values alone, so they run on an edit that is not written and in a test without a disk. */
const PURE = /^(src\/(facts|extract|frameworks|languages|resolve)|grammars)\//;
const IMPURE = /^(src\/(project|store)\/|pkg:(node:)?(fs|child_process|os|net|https?|worker_threads)\b|pkg:@sqlite)/;

const { stdout } = project().run("export", REPOSITORY);
const records = stdout.trim().split("\n").map(JSON.parse);
const isSource = (path) => /^(src|grammars)\/.*\.ts$/.test(path) && !/^grammars\/\w+\/(sample|library\.)/.test(path);
const sources = records.filter(({ type, file }) => type === "file" && isSource(file)).map(({ file }) => file);
const imports = records.filter(({ type, from }) => type === "import" && isSource(from));

const folderOf = (path) => LAYERS.flat().find((folder) => path === folder || path.startsWith(`${folder}/`));
const rowOf = (path) => LAYERS.findIndex((row) => row.includes(folderOf(path)));
const offenders = (isWrong) => imports.filter(isWrong).map(({ from, to }) => `${from} → ${to}`);

test("every source file is in a layer, and every layer has files", () => {
  expect(new Set(sources.map((path) => folderOf(path) ?? path))).toEqual(new Set(LAYERS.flat()));
  expect(imports.length).toBeGreaterThan(sources.length);
});

test("a folder imports only from the rows above it", () => {
  const pointsDown = ({ from, to }) => rowOf(to) > rowOf(from) || (rowOf(from) > 0 && rowOf(to) === rowOf(from));
  expect(offenders((edge) => folderOf(edge.from) !== folderOf(edge.to) && pointsDown(edge))).toEqual([]);
});

test("a language imports only the languages that it is listed with, and needs each", () => {
  const pairs = imports.flatMap(({ from, to }) => {
    const [user, used] = [from, to].map((path) => /^grammars\/(\w+)\//.exec(path)?.[1]);
    return user && used && user !== used ? `${user} → ${used}` : [];
  });
  const allowed = Object.entries(BORROWS).flatMap(([user, all]) => all.map((used) => `${user} → ${used}`));
  expect([...new Set(pairs)].sort()).toEqual(allowed.sort());
});

test("only the registries name a language's or a framework's folder", () => {
  const isRules = (path) => /^(grammars|src\/frameworks)\//.test(path);
  expect(offenders(({ from, to }) => isRules(to) && !isRules(from) && !from.startsWith("src/languages/"))).toEqual([]);
});

test("the core touches neither the file system nor SQL", () => {
  expect(offenders(({ from, to }) => PURE.test(from) && IMPURE.test(to))).toEqual([]);
});

test("all SQL is in the store, and only src/mcp uses the MCP SDK", () => {
  const hasSql = (path) =>
    /\bdb\.(all|get|value|each|run|exec|insertAll)\b/.test(readFileSync(join(REPOSITORY, path), "utf8"));
  expect(sources.filter((path) => !path.startsWith("src/store/") && hasSql(path))).toEqual([]);
  expect(
    offenders(({ from, to }) => to.startsWith("pkg:@modelcontextprotocol") && !from.startsWith("src/mcp/")),
  ).toEqual([]);
});

/** Each writes only a stream, Sextant's own data, a client's set-up, or a file that the user names. */
const OTHER_WRITERS =
  /^src\/(store\/|setup\/(config\/|(hooking\/conversations|probe|refresh|upgrade)\.ts)|(cli\/(output|spool)|index\/embedding\/(minilm|model-files)|mcp\/remote\/catalog|query\/search\/regex-child)\.ts)/;

test("only src/edit/writing, and the files listed, can write to the disk", () => {
  const writes =
    /\b((writeFile|appendFile|rename|copyFile|cp|rm|unlink|f?truncate|write)Sync|createWriteStream)\b|"(node:fs\/promises|write-file-atomic)"/;
  const writers = sources.filter((path) => writes.test(readFileSync(join(REPOSITORY, path), "utf8")));
  const isWriting = (path) => path.startsWith("src/edit/writing/");
  expect(writers).toContain("src/edit/writing/files.ts");
  expect(writers.filter((path) => !isWriting(path) && !OTHER_WRITERS.test(path))).toEqual([]);
  expect(offenders(({ from, to }) => isWriting(to) && !isWriting(from) && from !== "src/edit/apply.ts")).toEqual([]);
});
