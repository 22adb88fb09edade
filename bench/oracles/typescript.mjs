#!/usr/bin/env node
// Prints the truth file of a TypeScript or JavaScript folder, from the TypeScript 5 checker.
//   npm install typescript@5.9.3      (in a scratch folder: this repository's version lacks that API)
//   node path/to/typescript.mjs FOLDER [--exclude REGEX] > truth.json      (from that folder)
//
// definitions  {file, name, qualified, kind, start, end}; 1-based, inclusive. The span has the
//              decorators and `export`, not the doc comment. Same file + qualified name + kind
//              (overloads, get/set pairs, merged interfaces) is one entry; adjacent ones join spans.
// Definitions are: functions, classes, interfaces, type aliases, enums; methods, accessors and
//              constructors ("X.constructor"); interface method signatures ("signature": true);
//              variables, properties and `a.b = ...` assignments whose value is written as a
//              function or class; named function expressions.
// qualified    enclosing definitions joined by "."; namespaces and object literals add nothing.
// imports      {from, to}: import, export-from, require(), import(); type-only ones included.
// calls        {from, to, line, kind}: one per call site and target; line is the callee name's.
//              The target is the declared one: a call through an interface goes to its signature,
//              never to the implementations. `new X()` and `super()` go to the class.
// unresolved   {from, name, line}: call sites the checker cannot pin to a definition (callbacks,
//              `any`, function-typed values). An edge claimed there is unjudged, not wrong.
// Not edges:   getter reads, JSX, functions passed as values, decorators without parentheses.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const die = (message) => {
  console.error(message);
  process.exit(2);
};
const [folder, flag, pattern] = process.argv.slice(2);
if (
  !folder ||
  !fs.existsSync(folder) ||
  !fs.statSync(folder).isDirectory() ||
  (flag && (flag !== "--exclude" || !pattern))
)
  die("usage: node typescript.mjs FOLDER [--exclude REGEX]");
function loadCompiler() {
  try {
    return createRequire(path.resolve("x.js"))("typescript");
  } catch {
    return undefined;
  }
}
const ts = loadCompiler();
if (!ts?.version?.startsWith("5."))
  die("Needs TypeScript 5 in the current folder: run npm install typescript@5.9.3 in a scratch one");

const root = fs.realpathSync(folder);
const exclude = pattern && new RegExp(pattern);
const rel = (f) => path.relative(root, f).split(path.sep).join("/");
const list = (dir) =>
  fs.readdirSync(dir, { withFileTypes: true }).flatMap((e) => {
    const p = path.join(dir, e.name);
    if (e.isDirectory()) return e.name === "node_modules" || e.name[0] === "." ? [] : list(p);
    return e.isFile() && /\.[cm]?[jt]sx?$/.test(p) && !/\.d\.[cm]?ts$/.test(p) && !exclude?.test(rel(p)) ? [p] : [];
  });
const files = list(root).sort();
// Fixed options and no ambient @types, so that the answer does not depend on the machine.
const options = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowJs: true,
  checkJs: true,
  jsx: ts.JsxEmit.Preserve,
  strict: true,
  noEmit: true,
  types: [],
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  esModuleInterop: true,
};
const program = ts.createProgram(files, options);
const checker = program.getTypeChecker();
const sources = files.map((f) => program.getSourceFile(f)).filter(Boolean);
const inRepo = new Set(sources.map((s) => path.resolve(s.fileName)));
const lineAt = (sf, pos) => sf.getLineAndCharacterOfPosition(pos).line + 1;

const isWrapper = (n) =>
  ts.isParenthesizedExpression(n) ||
  ts.isAsExpression(n) ||
  ts.isSatisfiesExpression(n) ||
  ts.isNonNullExpression(n) ||
  ts.isTypeAssertionExpression(n);
const unwrap = (n) => {
  while (n && isWrapper(n)) n = n.expression;
  return n;
};
const isAssignment = (n) => ts.isBinaryExpression(n) && n.operatorToken.kind === ts.SyntaxKind.EqualsToken;
const nameOf = (n) => (ts.isComputedPropertyName(n) ? n.getText() : n.text);

// -> {name, kind, span, also}: `also` are the other nodes a symbol may give as its declaration.
function describe(n) {
  const plain = (kind, name = n.name ? nameOf(n.name) : "default") => ({ name, kind, span: n, also: [] });
  if (ts.isFunctionDeclaration(n)) return plain("function");
  if (ts.isClassDeclaration(n)) return plain("class");
  if (ts.isInterfaceDeclaration(n)) return plain("interface");
  if (ts.isTypeAliasDeclaration(n)) return plain("type");
  if (ts.isEnumDeclaration(n)) return plain("enum");
  if (ts.isConstructorDeclaration(n)) return plain("method", "constructor");
  if (ts.isMethodDeclaration(n) || ts.isAccessor(n)) return plain("method");
  if (ts.isMethodSignature(n) && ts.isInterfaceDeclaration(n.parent)) return { ...plain("method"), signature: true };
  if (!ts.isArrowFunction(n) && !ts.isFunctionExpression(n) && !ts.isClassExpression(n)) return null;
  let p = n.parent;
  while (isWrapper(p)) p = p.parent;
  const kind = (k) => (ts.isClassExpression(n) ? "class" : k);
  if (ts.isVariableDeclaration(p) && ts.isIdentifier(p.name)) {
    const alone = ts.isVariableStatement(p.parent.parent) && p.parent.declarations.length === 1;
    return { name: p.name.text, kind: kind("function"), span: alone ? p.parent.parent : p, also: [p] };
  }
  if ((ts.isPropertyDeclaration(p) || ts.isPropertyAssignment(p)) && unwrap(p.initializer) === n)
    return { name: nameOf(p.name), kind: kind("method"), span: p, also: [p] };
  if (isAssignment(p) && ts.isPropertyAccessExpression(p.left)) {
    const whole = p.left.getText() === "module.exports";
    return {
      name: whole ? (n.name?.text ?? "default") : p.left.name.text,
      kind: kind(whole ? "function" : "method"),
      span: p,
      also: [p, p.left],
    };
  }
  if (ts.isExportAssignment(p)) return { name: n.name?.text ?? "default", kind: kind("function"), span: p, also: [p] };
  return n.name ? plain(kind("function")) : null;
}

// Pass 1: definitions.
const definitions = [];
const scopeOf = new Map(); // node that opens a definition -> its id
const targetOf = new Map(); // any declaration of a definition -> its entry
for (const sf of sources) {
  const file = rel(sf.fileName);
  const last = new Map();
  (function visit(n, prefix) {
    const d = describe(n);
    if (d) {
      const qualified = prefix + d.name;
      const start = lineAt(sf, d.span.getStart()),
        end = lineAt(sf, d.span.getEnd());
      const key = `${d.kind} ${qualified}`;
      let seen = last.get(key);
      if (!seen) {
        seen = {
          entry: { file, name: d.name, qualified, kind: d.kind, start, end, ...(d.signature && { signature: true }) },
        };
        last.set(key, seen);
        definitions.push(seen.entry);
        seen.pos = d.span.end;
      } else if (d.span.pos === seen.pos) {
        seen.entry.end = end;
        seen.pos = d.span.end;
      }
      scopeOf.set(n, `${file}#${qualified}`);
      for (const x of [n, ...d.also]) targetOf.set(x, seen.entry);
      prefix = `${qualified}.`;
    }
    ts.forEachChild(n, (c) => {
      visit(c, prefix);
    });
  })(sf, "");
}

// The definitions a callee names; follows imports, `const a = b`, `{a}`, `{a: b}` and `const {a} = b`.
function resolve(symbol, out, seen) {
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  if (!symbol || seen.has(symbol)) return;
  seen.add(symbol);
  const follow = (e) => {
    e = unwrap(e);
    if (e && (ts.isIdentifier(e) || ts.isPropertyAccessExpression(e)))
      resolve(checker.getSymbolAtLocation(e), out, seen);
  };
  for (const d of symbol.declarations ?? []) {
    const entry = targetOf.get(d);
    if (entry) {
      if (entry.kind !== "interface" && entry.kind !== "type") out.ids.add(`${entry.file}#${entry.qualified}`);
    } else if (!inRepo.has(path.resolve(d.getSourceFile().fileName))) out.external = true;
    else if (ts.isVariableDeclaration(d) && ts.isVarConst(d)) follow(d.initializer);
    else if (ts.isPropertyAssignment(d)) follow(d.initializer);
    else if (ts.isShorthandPropertyAssignment(d)) resolve(checker.getShorthandAssignmentValueSymbol(d), out, seen);
    else if (
      ts.isBindingElement(d) &&
      ts.isObjectBindingPattern(d.parent) &&
      ts.isVarConst(d) &&
      (d.propertyName ?? d.name).text
    )
      resolve(checker.getTypeAtLocation(d.parent).getProperty((d.propertyName ?? d.name).text), out, seen);
  }
}
function targets(callee) {
  const out = { ids: new Set(), external: false };
  if (targetOf.has(callee) && !ts.isPropertyAccessExpression(callee))
    out.ids.add(scopeOf.get(callee)); // (function f() {})()
  else if (callee.kind === ts.SyntaxKind.SuperKeyword)
    resolve(checker.getTypeAtLocation(callee).getSymbol(), out, new Set());
  else
    resolve(
      checker.getSymbolAtLocation(ts.isElementAccessExpression(callee) ? callee.argumentExpression : callee),
      out,
      new Set(),
    );
  return out;
}

// Pass 2: imports and calls.
const imports = new Map(),
  calls = [],
  unresolved = [];
let sites = 0,
  external = 0;
for (const sf of sources) {
  const file = rel(sf.fileName);
  const addImport = (spec) => {
    if (!spec || !ts.isStringLiteralLike(spec)) return;
    const to = ts.resolveModuleName(spec.text, sf.fileName, options, ts.sys).resolvedModule?.resolvedFileName;
    if (to && inRepo.has(path.resolve(to))) imports.set(`${file}\0${rel(to)}`, { from: file, to: rel(to) });
  };
  (function visit(n, from) {
    from = scopeOf.get(n) ?? from;
    if (ts.isImportDeclaration(n) || ts.isExportDeclaration(n)) addImport(n.moduleSpecifier);
    else if (ts.isExternalModuleReference(n)) addImport(n.expression);
    else if (ts.isImportTypeNode(n)) addImport(n.argument.literal);
    else if (
      ts.isCallExpression(n) &&
      (n.expression.kind === ts.SyntaxKind.ImportKeyword ||
        (ts.isIdentifier(n.expression) && n.expression.text === "require"))
    )
      addImport(n.arguments[0]);
    else if (ts.isCallExpression(n) || ts.isNewExpression(n) || ts.isTaggedTemplateExpression(n)) {
      const callee = unwrap(n.tag ?? n.expression);
      let found =
        ts.isElementAccessExpression(callee) && !ts.isStringLiteralLike(callee.argumentExpression)
          ? { ids: new Set() }
          : targets(callee);
      if (found.external && ts.isPropertyAccessExpression(callee) && ["call", "apply"].includes(callee.name.text))
        found = targets(unwrap(callee.expression)); // f.call(x) is a call of f
      const name = ts.isPropertyAccessExpression(callee) ? callee.name : callee;
      const line = lineAt(sf, name.getStart());
      const kind = ts.isNewExpression(n) ? "new" : callee.kind === ts.SyntaxKind.SuperKeyword ? "super" : "call";
      sites++;
      for (const to of found.ids) calls.push({ from, to, line, kind });
      if (!found.ids.size && found.external) external++;
      else if (!found.ids.size) unresolved.push({ from, name: ts.isMemberName(name) ? name.text : "", line });
    }
    ts.forEachChild(n, (c) => {
      visit(c, from);
    });
  })(sf, `${file}#`);
}

const counts = {
  typescript: ts.version,
  files: sources.length,
  definitions: definitions.length,
  imports: imports.size,
  calls: calls.length,
  distinctEdges: new Set(calls.map((c) => `${c.from} ${c.to}`)).size,
  sites,
  resolvedSites: sites - external - unresolved.length,
  externalSites: external,
  unresolvedSites: unresolved.length,
  unjudgedShare: Number((unresolved.length / Math.max(sites, 1)).toFixed(4)),
};
console.error(JSON.stringify(counts));
console.log(JSON.stringify({ counts, definitions, imports: [...imports.values()], calls, unresolved }));
