/**
 * Prints names that a project imports from `node_modules`, each with where TypeScript's checker finds it declared.
 *
 *     node bench/oracles/imported.mjs ROOT FOLDER COUNT SEED
 *
 * FOLDER holds the `package.json`. The compiler is the one that is installed there.
 */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";

const [root, folder, count, seed] = process.argv.slice(2);
const home = resolve(root, folder);
const ts = createRequire(join(home, "package.json"))("typescript");
const tracked = execFileSync("git", ["ls-files", "*.ts", "*.tsx", "*.vue"], { cwd: home, encoding: "utf8" });
const imports = new Map();
for (const path of tracked.split("\n").filter(Boolean)) {
  const text = readFileSync(join(home, path), "utf8");
  const code = path.endsWith(".vue") ? (/<script.*>([\s\S]*?)<\/script>/.exec(text)?.[1] ?? "") : text;
  for (const { importClause, moduleSpecifier } of ts.createSourceFile(path, code, ts.ScriptTarget.Latest).statements) {
    if (!importClause || !/^@?\w/.test(moduleSpecifier.text)) continue;
    const add = (taken, name) =>
      imports.set(`${moduleSpecifier.text} ${taken}`, { file: relative(root, join(home, path)), name });
    if (importClause.name) add("default", importClause.name.text);
    for (const { propertyName, name } of importClause.namedBindings?.elements ?? [])
      add((propertyName ?? name).text, name.text);
  }
}

const rank = (key) => createHash("sha1").update(`${seed} ${key}`).digest("hex");
const drawn = [...imports.keys()].sort((a, b) => rank(a).localeCompare(rank(b)));
const probe = join(home, "probe.ts");
const lines = drawn.map((key, at) => `import { ${key.split(" ")[1]} as name${at} } from "${key.split(" ")[0]}";`);
const options = {
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler ?? ts.ModuleResolutionKind.NodeJs,
  esModuleInterop: true,
  allowJs: true,
  maxNodeModuleJsDepth: 3,
  types: ["node"],
};
const host = { ...ts.createCompilerHost(options), getCurrentDirectory: () => home };
const { getSourceFile } = host;
host.getSourceFile = (path, version) =>
  path === probe ? ts.createSourceFile(path, lines.join("\n"), version) : getSourceFile(path, version);
const program = ts.createProgram([probe], options, host);
const checker = program.getTypeChecker();
const cases = program.getSourceFile(probe).statements.flatMap(({ importClause }, at) => {
  const symbol = checker.getAliasedSymbol(checker.getSymbolAtLocation(importClause.namedBindings.elements[0].name));
  const places = (symbol.declarations ?? []).map((node) => {
    const file = node.getSourceFile();
    const { line } = file.getLineAndCharacterOfPosition((node.name ?? node).getStart(file));
    return { file: relative(root, file.fileName), line: line + 1 };
  });
  return places.some(({ file }) => file.includes("node_modules/")) ? { ...imports.get(drawn[at]), places } : [];
});
for (const each of cases.slice(0, Number(count))) console.log(JSON.stringify(each));
