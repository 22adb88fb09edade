/** Extracts and links a project in memory: no disk, no index and no binary. */
import { expect } from "bun:test";
import { Lines } from "../../src/base/lines.ts";
import { shownPath } from "../../src/facts/routing.ts";
import { detectLanguage } from "../../src/languages/detect.ts";
import { factsOf, packFile } from "../../src/languages/pack-file.ts";
import { linkFile } from "../../src/resolve/link-file.ts";
import { NO_FACTS, overlay } from "../../src/resolve/overlay.ts";
import { RouteMatcher } from "../../src/resolve/routing/matcher.ts";
import { requestEdges } from "../../src/resolve/routing/requests.ts";
import { routesOf } from "../../src/resolve/routing/table.ts";
import { Units } from "../../src/resolve/units.ts";

/** A text that starts with a line end loses it, and the indentation of its first line throughout. */
export function dedent(text) {
  const indent = /^\n( *)/.exec(text)?.[1];
  return indent === undefined ? text : text.slice(1).replaceAll(new RegExp(`^${indent}`, "gm"), "");
}

/** What `overlay` takes, and the facts that it was packed from. A file that is `undefined` is taken away. */
export async function extractAll(files) {
  const changes = new Map();
  const facts = new Map();
  for (const [path, text] of Object.entries(files)) {
    changes.set(path, undefined);
    if (text === undefined) continue;
    const language = detectLanguage(path, {}, text);
    facts.set(path, await factsOf(language, path, new Lines(text), { offsets: true }));
    const code = packFile(path, facts.get(path), language?.linking);
    changes.set(path, { text, language: language?.name ?? "text", code });
  }
  return { changes, facts };
}

/** A file that is `undefined` is taken away from `base`. */
export async function inMemory(files, base) {
  const texts = Object.entries(files).map(([path, text]) => [path, text && dedent(text)]);
  return linked(await extractAll(Object.fromEntries(texts)), base);
}

/** The part of `inMemory` that never waits, so that `base` can be one snapshot of an index. */
export function linked({ changes, facts }, base = NO_FACTS) {
  const source = overlay(base, changes);
  const units = new Units(source);
  const paths = new Map([...source.files.values()].map(({ id, path }) => [id, path]));
  const address = (id, key) =>
    `${paths.get(id)}#${facts.get(paths.get(id))?.symbols.find((symbol) => symbol.key === key)?.qualified ?? ""}`;

  /** Starts on a file, as the linker would. */
  const unit = (path) => units.begin(source.files.get(path).id);
  const ownLinks = (path) => {
    const begun = unit(path);
    const own = begun ? linkFile(units, begun) : { edges: [], imports: [], routing: [] };
    const imports = own.imports.flatMap((row) => row.set?.files.map((target) => ({ ...row, target })) ?? row);
    return { ...own, imports };
  };
  const table = [];
  const routeTable = () => {
    const serving = ({ id, path }) => ({ id, path, facts: ownLinks(path).routing });
    table[0] ??= routesOf([...source.files.values()].map(serving));
    return table[0];
  };
  const links = (path) => {
    const own = ownLinks(path);
    const requests = own.routing.filter(({ type }) => type === "request");
    const sent = requests.length > 0 ? requestEdges(new RouteMatcher(routeTable()), path, requests) : [];
    return { ...own, edges: [...own.edges, ...sent.filter(({ isGuess }) => !isGuess)] };
  };
  /** As `METHOD /path handler`, with the handler's qualified name. */
  const routes = () =>
    routeTable().map(({ method, path, handler }) =>
      `${method} ${shownPath(path)} ${handler ? address(handler.file, handler.key).replace(/^.*?#/, "") : ""}`.trim(),
    );
  /** The proven ones. */
  const edges = (path) =>
    links(path)
      .edges.filter(({ file }) => file !== 0)
      .map(({ owner, line, file, key, role, inferred }) => {
        return { from: address(source.files.get(path).id, owner), to: address(file, key), line, role, inferred };
      });
  const imports = (path) => [
    ...new Set(
      links(path).imports.flatMap((row) => (row.package ? `pkg:${row.package}` : (paths.get(row.target) ?? []))),
    ),
  ];
  return { source, units, facts, unit, links, edges, imports, routes };
}

/**
 * A line that ends in `=> A.b, c`, inside a comment, must have edges of this role to exactly those symbols, and one
 * with `=> none` to nothing. A target is a qualified name, or `file#qualified` where the file matters.
 */
export async function checkEdges(files, role = "call") {
  const { edges } = await inMemory(files);
  const wanted = {};
  const found = {};
  for (const [path, text] of Object.entries(files)) {
    const all = edges(path).filter((edge) => edge.role === role);
    for (const [index, written] of dedent(text).split("\n").entries()) {
      const mark = /(?:\/\/|#|--|\/\*) => (.+?)(?: ?(?:-->|\*\/|--\}\}|[#%]\}|%>|\*@).*)?$/.exec(written)?.[1];
      if (!mark) continue;
      const place = `${path}:${index + 1} ${written.trim()}`;
      const targets = all.filter(({ line }) => line === index + 1).map(({ to }) => to);
      wanted[place] = mark === "none" ? [] : mark.split(", ").sort();
      found[place] = [...new Set(targets)]
        .map((to) => (mark.includes("#") ? to : to.slice(to.indexOf("#") + 1)))
        .sort();
    }
  }
  expect(Object.keys(wanted).length).toBeGreaterThan(0);
  expect(found).toEqual(wanted);
}

/** Gives a check of the calls in one more file, at `path` beside `files`. Its text goes between `head` and `tail`. */
export function callsIn(path, files, head = "", tail = "") {
  return (text) => checkEdges({ ...files, [path]: [head, text, tail].map(dedent).filter(Boolean).join("\n") });
}

/** Each file in `expected` must import exactly the files and the `pkg:` names that are listed for it. */
export async function checkImports(files, expected) {
  const { imports } = await inMemory(files);
  const sorted = (targetsOf) =>
    Object.fromEntries(Object.keys(expected).map((path) => [path, targetsOf(path).toSorted()]));
  expect(sorted(imports)).toEqual(sorted((path) => expected[path]));
}

/** The project must have exactly these routes, each as `METHOD /path handler`. */
export async function checkRoutes(files, expected) {
  expect((await inMemory(files)).routes().toSorted()).toEqual(expected.toSorted());
}

/** The qualified names of the project's entry points, in order. */
export async function entriesOf(files) {
  const { source, facts, links } = await inMemory(files);
  const symbolsOf = new Map([...source.files.values()].map(({ id, path }) => [id, facts.get(path).symbols]));
  const entries = Object.keys(files).flatMap((path) => links(path).routing.filter(({ type }) => type === "entry"));
  return entries.map(({ target }) => symbolsOf.get(target.file).find(({ key }) => key === target.key).qualified).sort();
}
