/** Rewrites the paths that one file spells: in imports, in the names of templates, and in manifests. */
import { followPath, parentOf } from "../../base/folders.ts";
import { isRelative, pathSpellings, relativePath } from "../../extract/imports/respell.ts";
import { CONVENTION_NAMES, type Convention, templateFile } from "../../extract/imports/templates.ts";
import type { Import, Range } from "../../facts/facts.ts";
import { baseName } from "../../facts/keys.ts";
import type { Imported, Mending, Move, Moving, Patch, Respelling } from "../../facts/moving.ts";
import { Refusal } from "../plan.ts";

const STRING = /(["'`])((?:(?!\1)[^\n\\])+)\1/g;
/** A string, or a symbol where a view's name belongs. */
const TEMPLATE_NAME =
  /(["'`])([\p{ID_Continue}@./:~-]+)\1|:(?<=\b(?:render\w*|layout:?|action:|template:|partial:)[ (]:)(\w+)/gu;
const RENDERS = /\b(render\w*|partial:)[ (]$/;
const IN_PATH = /[\p{L}\p{N}_./@~-]/u;

/** An import that the facts lack has its place with it. */
export type Placed = Imported & { at?: Range };

export function pathPatches(file: Mending, imports: Placed[], rules: Moving): Patch[] {
  const patches: Patch[] = [];
  const done = new Set<string>();
  for (const imported of imports) {
    const { request, at } = imported;
    if (rules.isPath?.(request) === false) continue;
    const spelling = respell(file, imported, rules);
    if (spelling === request.module) continue;
    const patch = at ? { ...at, text: spelling } : locate(file, request, spelling, patches);
    const identity = `${request.line} ${request.module}`;
    if (patch && !patches.some(({ start, end }) => start < patch.end && patch.start < end)) patches.push(patch);
    else if (!patch && !done.has(identity) && request.line > 0) throw cannotSpell(file, request.line);
    done.add(identity);
  }
  return patches;
}

function respell(file: Mending, { request, target, isUnresolved, at }: Placed, rules: Moving): string {
  const { move, path, newPath } = file;
  if (target !== move.from && path !== move.from) return request.module;
  const separator = rules.separator?.(request) ?? "/";
  const here = rules.here?.exec(request.module)?.[0] ?? "";
  // Bundlers take loaders before a path, and a query after it.
  const [, loaders = "", spelled = "", query = ""] = /^((?!@).*!)?(.[^?#]*)?(.*)/s.exec(
    request.module.slice(here.length),
  )!;
  const written = spelled.replaceAll(separator, "/");
  const startsBeside = here !== "" || (rules.startsBeside?.(request) ?? true);
  const whole = (spelling: string): string => here + loaders + spelling.replaceAll("/", separator) + query;

  if (target === undefined) {
    const isFromHere = isRelative(written) || here !== "" || (at && startsBeside && /^\p{ID_Continue}/u.test(written));
    // What the index leaves out, such as a build's output, stays where it is.
    const isRebased = (isUnresolved || written.includes("node_modules/")) && isFromHere;
    if (!isRebased || parentOf(path) === parentOf(newPath)) return request.module;
    return whole(rebased(written, path, newPath, !startsBeside || written.startsWith("./")));
  }
  const newTarget = target === move.from ? move.to : target;
  const respelling: Respelling = { written, importer: path, newImporter: newPath, target, newTarget };
  const spellings = [
    ...pathSpellings(respelling, startsBeside),
    written,
    ...(rules.fallbacks?.(respelling, move) ?? []),
  ];
  const found = spellings.map(whole).find((module) => file.reaches({ ...request, module }, target));
  if (found === undefined) throw cannotSpell(file, request.line);
  return found;
}

/** The path may lead out of the project. */
function rebased(written: string, path: string, newPath: string, isDotted: boolean): string {
  const above = "up/".repeat(written.split("../").length);
  const target = followPath(above + parentOf(path), written)!;
  return relativePath(above + newPath, target, isDotted) + (written.endsWith("/") ? "/" : "");
}

/** The source may spell only the end of what the facts record, as `__DIR__ . "/a.php"` does of `./a.php`. */
function locate({ lines }: Mending, { module, line }: Import, spelling: string, taken: Patch[]): Patch | undefined {
  const { text } = lines;
  const find = ([old, now]: string[], isQuoted: boolean, end: number): Patch | undefined => {
    for (
      let at = text.indexOf(old!, lines.startOf(line || 1));
      at !== -1 && at < end;
      at = text.indexOf(old!, at + 1)
    ) {
      const sides = (text[at - 1] ?? "") + (text[at + old!.length] ?? "");
      const isWhole = isQuoted ? /^(["'`])\1$|^<>$/.test(sides) : !IN_PATH.test(sides);
      if (isWhole && !taken.some(({ start }) => start === at)) return { start: at, end: at + old!.length, text: now! };
    }
    return undefined;
  };
  const pair = [module, spelling];
  const bare = pair.map((path) => path.replace(/^(\.\/+|.*[$})][^/]*\/)/, ""));
  // A call such as `dirname` may stand for the steps up that both take.
  const climbed = [0, 3, 6, 9].flatMap((cut) =>
    bare.every((path) => path.startsWith("../".repeat(cut / 3))) ? [bare.map((path) => `/${path.slice(cut)}`)] : [],
  );
  const pairs = [pair, ...climbed, bare, pair.map(withoutUnderscore)];
  for (const end of [lines.startOf(line + 1), text.length]) {
    for (const isQuoted of [true, false]) {
      const patch = pairs.map((one) => one[0] && find(one, isQuoted, end)).find(Boolean);
      if (patch) return patch;
    }
  }
  return undefined;
}

/** Code names a partial without the underscore that its file has. */
function withoutUnderscore(name: string): string {
  return name.replace(/(?<=^|\/)_(?=[^/]+$)/, "");
}

function cannotSpell({ path, move }: Mending, line: number): Refusal {
  const place = line ? `${path}:${line}` : path;
  return new Refusal(
    `Cannot move "${move.from}": no spelling of the import at ${place} would lead to the same file; choose a place that it can reach`,
  );
}

/** `rendered` are the templates that the file is proven to use. Its strings that name them follow them. */
export function templatePatches(file: Mending, rendered: Set<string>, taken: Patch[]): Patch[] {
  const { move, path, newPath, lines } = file;
  const fileOf = (convention: Convention, name: string, from: string, side: "before" | "after"): string | undefined => {
    const names = convention === "rails" ? [name.replace(/[^/]+$/, "_$&"), name] : [name];
    return names.map((one) => templateFile(convention, one, from, move[side])).find((one) => one !== undefined);
  };
  const strings = [...lines.text.matchAll(TEMPLATE_NAME)];
  return [...rendered].flatMap((target) => {
    const convention = CONVENTION_NAMES.find(([, pattern]) => pattern.test(target))![0];
    const separator = convention === "blade" ? "." : "/";
    const newTarget = target === move.from ? move.to : target;
    const stem = baseName(target).replace(/^_|\..*/g, "");
    const usedAt = file.uses.flatMap((use) => (use.file === target ? use.line : []));
    return strings.flatMap(({ 3: symbol, 2: name = symbol ?? "", index }): Patch | [] => {
      const [start, end] = [index + 1, index + 1 + name.length];
      if (!name.includes(stem) || taken.some((patch) => patch.start < end && start < patch.end)) return [];
      // A name without an extension may as well be a route's or a key's, unless it stands in the call.
      const line = lines.lineAt(start);
      const isFirst = (at: number): boolean => at <= line && !lines.quote(lines.startOf(at), start).includes(name);
      if (!name.endsWith(baseName(target)) && !usedAt.some((at) => line - at <= 2 && isFirst(at))) return [];
      const inViews = withoutUnderscore(newTarget.replace(/^(.*\/)?views\/|\.[^/]*$/g, ""));
      const patch = (text: string): Patch | [] =>
        text === name
          ? []
          : symbol && /\W/.test(text)
            ? { start: index, end, text: `"${text}"` }
            : { start, end, text };
      if (fileOf(convention, name, path, "before") !== target) {
        // A controller names the views of its own folder by their stems.
        const isOwn = convention === "rails" && name === stem && usedAt.includes(line) && target === move.from;
        if (!isOwn || !RENDERS.test(lines.quote(lines.startOf(line), index))) return [];
        return patch(parentOf(target) === parentOf(newTarget) ? baseName(inViews) : inViews);
      }
      const written = name.replaceAll(separator, "/");
      const respelling = { written, importer: path, newImporter: newPath, target, newTarget };
      const text = [...pathSpellings(respelling, false), ...(convention === "rails" ? [inViews] : [])]
        .map((spelling) => spelling.replaceAll("/", separator))
        .find((spelling) => fileOf(convention, spelling, newPath, "after") === newTarget);
      if (text === undefined) throw cannotSpell(file, line);
      return patch(text);
    });
  });
}

/** The strings of a manifest that are the moved file's path. */
export function manifestPatches(path: string, text: string, { from, to }: Pick<Move, "from" | "to">): Patch[] {
  return [...text.matchAll(STRING)].flatMap(({ 2: written = "", index }) => {
    const end = index + 1 + written.length;
    const isKey = /^"\s*:/.test(text.slice(end, end + 8));
    if (isKey || followPath(parentOf(path), written) !== from) return [];
    return { start: index + 1, end, text: relativePath(path, to, written.startsWith("./")) };
  });
}
