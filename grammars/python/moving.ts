/** Moving a module. What a file binds keeps its name, so only `import a.b` has uses to rewrite. */
import { childOf, foldersAbove, parentOf } from "../../src/base/folders.ts";
import type { Range } from "../../src/facts/facts.ts";
import { baseName } from "../../src/facts/keys.ts";
import type { Imported, Mending, Move, Moving, Patch } from "../../src/facts/moving.ts";
import { type Item, type Statement, statementsIn, withoutProse } from "./import-statements.ts";
import { linking } from "./imports.ts";
import { isPackage, isSource, moduleParts } from "./modules.ts";
import { naming } from "./naming.ts";

const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;
const DOTTED_STRING = /(["'])([\p{L}_][\p{L}\p{N}_]*(?:[.:][\p{L}\p{N}_]+)+)\1/gu;
const KEYWORDS = new Set(naming.keywords.split(/\s+/));

export const moving: Moving = {
  isPath: () => false,
  mend,
  refusal,
  markers,
  ownPlace: /\b__(file|package|path|spec)__\b/,
};

function refusal({ from, before }: Move): string | undefined {
  if (baseName(from) === "__init__.py" && before.list(parentOf(from)).filter(isSource).length > 1)
    return "it makes its folder a package; move the folder's other modules first";
  const twin = from.endsWith("i") ? from.slice(0, -1) : `${from}i`;
  return before.has(twin) && !from.endsWith("i")
    ? `"${twin}" is its stub, and would be left behind; move that first`
    : undefined;
}

/** Each new folder inside a package. */
function markers({ to, before, after }: Move): string[] {
  const fresh = foldersAbove(to).filter((folder) => folder && !before.hasFolder(folder));
  const isInPackage = fresh.length > 0 && isPackage(parentOf(fresh.at(-1)!), before);
  return isInPackage ? fresh.flatMap((folder) => (isPackage(folder, after) ? [] : childOf(folder, "__init__.py"))) : [];
}

function partsOf(path: string): string[] {
  return path
    .replace(/(\/?__init__)?\.\w+$/, "")
    .split("/")
    .filter(Boolean);
}

function foldersOf(path: string): string[] {
  return path.split("/").slice(0, -1);
}

/** The path that a relative module stands for. */
function placeOf(module: string, importer: string): string[] {
  const folders = foldersOf(importer);
  return [
    ...folders.slice(0, Math.max(0, folders.length + 1 - /^\.*/.exec(module)![0].length)),
    ...moduleParts(module),
  ];
}

function startsWith(parts: string[], head: string[]): boolean {
  return head.every((part, at) => parts[at] === part);
}

/** The names that the file may give to the module at `now`, which it called `written` when that was at `old`. */
function spellings(written: string, old: string[], now: string[], { move, path, newPath }: Mending): string[] {
  const packaged = (parts: string[]): number =>
    parts.findIndex((_, at) => isPackage(parts.slice(0, at + 1).join("/"), move.after));
  const absolute = (root: number): string[] => (root >= 0 ? [now.slice(root).join(".")] : []);
  const top = packaged(now);
  const others = [...absolute(top), ...now.flatMap((_, at) => absolute(now.length - at))];
  if (!written.startsWith(".")) {
    const root = old.slice(0, old.length - moduleParts(written).length);
    // A script finds its neighbours only while they are beside it.
    const isBeside = root.length > 0 && root.join("/") === parentOf(path);
    const isKept = startsWith(now, root) && (!isBeside || path === newPath || startsWith(foldersOf(newPath), root));
    return [...(isKept ? absolute(root.length) : []), ...others];
  }
  const folders = foldersOf(newPath);
  let shared = 0;
  while (shared < folders.length && folders[shared] === now[shared]) shared++;
  // Dots cannot climb out of the top package.
  const reached = foldersOf(path).slice(0, placeOf(/^\.*/.exec(written)![0], path).length);
  const isInside = (top >= 0 && shared > top) || (shared >= reached.length && startsWith(folders, reached));
  return [...(isInside ? [".".repeat(folders.length - shared + 1) + now.slice(shared).join(".")] : []), ...others];
}

function isSpelled(module: string): boolean {
  return moduleParts(module).every((part) => NAME.test(part) && !KEYWORDS.has(part));
}

function mend(file: Mending): Patch[] {
  const patches = mendCode(file);
  return [...patches, ...mendStrings(file).filter(({ start }) => !patches.some((patch) => patch.start === start))];
}

/** A string that is just the module's dotted name, or that of something in it, is how settings and mocks import. */
function mendStrings(file: Mending): Patch[] {
  const { move, lines, path } = file;
  const old = partsOf(move.from);
  return [...lines.text.matchAll(DOTTED_STRING)].flatMap(({ 2: written = "", index }) => {
    const parts = written.split(/[.:]/);
    const root = old.findIndex((_, at) => at < old.length - 1 && startsWith(parts, old.slice(at)));
    const request = { module: old.slice(root).join("."), name: "", style: "", line: 0 };
    const target = root >= 0 ? linking.resolveImport(request, path, move.before) : undefined;
    if (!target || !("files" in target) || !target.files.includes(move.from)) return [];
    const text = spellings(request.module, old, partsOf(move.to), file).find(
      (module) => module && isSpelled(module) && file.reaches({ ...request, module }, move.from),
    );
    return text && text !== request.module ? { start: index + 1, end: index + 1 + request.module.length, text } : [];
  });
}

function mendCode(file: Mending): Patch[] {
  const { move, imports, path, lines } = file;
  const { from } = move;
  const above = foldersAbove(from).map((folder) => childOf(folder, "__init__.py"));
  if (path !== from && !imports.some(({ target }) => target === from || above.includes(target ?? ""))) return [];
  const code = withoutProse(lines.text);
  const statements = statementsIn(code);
  const byLine = Map.groupBy(imports, ({ request }) => request.line);
  /** The dotted names that change, as code spells them. */
  const renamed = new Map<string, string>();
  const patches = statements.flatMap((statement, at) => {
    const own = byLine.get(lines.lineAt(statement.start)) ?? [];
    const importOf = ({ name }: Item): Imported | undefined =>
      own.find(({ request }) =>
        statement.module
          ? request.module === statement.module.name && request.name === name.replace("*", "")
          : request.module === name && request.name === "",
      );
    for (const item of statement.items) noteAttributes(item, statement, importOf(item), file, renamed);
    return statement.module
      ? mendFrom(statement, statements[at - 1], importOf, file)
      : statement.items.flatMap((item) => mendPlain(item, importOf(item), file, renamed));
  });
  return [...patches, ...usesOf(renamed, code, statements, file)];
}

/** A name that is bound to a package above the module reaches it as an attribute. */
function noteAttributes(
  item: Item,
  { module }: Statement,
  imported: Imported | undefined,
  { move }: Mending,
  renamed: Map<string, string>,
): void {
  if (!imported?.target) return;
  const whole = partsOf(imported.target);
  if (module && (whole.at(-1) !== item.name || !imported.target.endsWith("__init__.py"))) return;
  const [top = "", ...rest] = item.name.split(".");
  const bound = item.alias ? whole : whole.slice(0, whole.length - rest.length);
  const [old, now] = [partsOf(move.from), partsOf(move.to)];
  if (bound.length === old.length || !startsWith(old, bound) || !startsWith(now, bound)) return;
  const spelled = (parts: string[]): string => [item.alias ?? top, ...parts.slice(bound.length)].join(".");
  renamed.set(spelled(old), spelled(now));
}

function mendPlain(item: Item, imported: Imported | undefined, file: Mending, renamed: Map<string, string>): Patch[] {
  const { move, path } = file;
  const target = imported?.target;
  if (!target || (target !== move.from && path !== move.from)) return [];
  const name = spellings(item.name, partsOf(target), partsOf(target === move.from ? move.to : target), file).find(
    (module) => module && isSpelled(module) && file.reaches({ ...imported.request, module }, target),
  );
  if (!name || name === item.name) return [];
  if (item.alias || !item.name.includes(".")) return [{ ...rangeOf(item), text: bindingOf(name, item) }];
  renamed.set(item.name, name);
  return [{ ...rangeOf(item), text: name }];
}

function bindingOf(name: string, item: Item): string {
  const local = item.alias ?? item.name;
  return name === local && item.name !== local
    ? name
    : name === item.name && !item.alias
      ? name
      : `${name} as ${local}`;
}

function rangeOf({ start, end }: Range): Range {
  return { start, end };
}

function mendFrom(
  statement: Statement,
  previous: Statement | undefined,
  importOf: (item: Item) => Imported | undefined,
  file: Mending,
): Patch[] {
  const { move, path, lines } = file;
  const module = statement.module!;
  const isRelative = module.name.startsWith(".");
  const goals = statement.items.map((item) => {
    const kept = { item, module: module.name, name: item.name };
    const imported = importOf(item);
    if (!imported || (imported.target !== move.from && path !== move.from)) return kept;
    const { request, target } = imported;
    if (!target) {
      const place = placeOf(module.name, path);
      return isRelative ? { ...kept, module: spellings(module.name, place, place, file)[0] ?? module.name } : kept;
    }
    const [old, now] = [partsOf(target), partsOf(target === move.from ? move.to : target)];
    const written = isRelative ? placeOf(module.name, path) : moduleParts(module.name);
    const isModule =
      [...written, item.name].every((part, at, all) => part === old.at(at - all.length)) &&
      (!isRelative || written.length < old.length);
    const name = isModule ? now.at(-1)! : item.name;
    const found = (
      isModule
        ? spellings(module.name, old.slice(0, -1), now.slice(0, -1), file)
        : spellings(module.name, old, now, file)
    ).find(
      (one) =>
        isSpelled(one) &&
        (!isModule || isSpelled(name)) &&
        (one
          ? file.reaches({ ...request, module: one, name: request.name && name }, target)
          : isModule && file.reaches({ ...request, module: name, name: "" }, target)),
    );
    return found === undefined ? kept : { item, module: found, name };
  });

  const spelled = ({ item, name }: (typeof goals)[number]): string =>
    name === item.name ? lines.quote(item.start, item.end) : bindingOf(name, item);
  const whole = (goal: (typeof goals)[number]): string =>
    `${goal.module && `from ${goal.module} `}import ${spelled(goal)}`;
  const [first] = goals;
  if (!first) return [];
  if (goals.length === 1 && first.module === "") return [{ ...rangeOf(statement), text: whole(first) }];
  if (
    goals.length === 1 &&
    first.module !== module.name &&
    first.item.name !== "*" &&
    previous?.module?.name === first.module &&
    path !== move.from
  ) {
    const joined = joinedTo(previous, statement, spelled(first), lines.text);
    if (joined) return joined;
  }
  const main =
    goals.find((goal) => goal.name === goal.item.name && goal.module === module.name)?.module ??
    goals.find((goal) => goal.module)!.module;
  const patches: Patch[] = main === module.name ? [] : [{ ...rangeOf(module), text: main }];
  const head = lines.quote(lines.startOf(lines.lineAt(statement.start)), statement.start);
  const isAlone = head.trim() === "" && !/^[ \t]*;/.test(lines.quote(statement.end, statement.end + 8));
  const lastLine = lines.lineAt(statement.end - 1);
  const end = isAlone ? lines.startOf(lastLine) + lines.slice(lastLine).length : statement.end;
  const lineEnd = lines.text.includes("\r\n") ? "\r\n" : "\n";
  let added = "";
  for (const [at, goal] of goals.entries()) {
    const { item } = goal;
    if (goal.module === main) {
      if (goal.name !== item.name) patches.push({ ...rangeOf(item), text: spelled(goal) });
      continue;
    }
    // It leaves with the comma after it, unless nothing that stays comes later.
    const isLast = goals.slice(at + 1).every((other) => other.module !== main);
    const gap = isLast
      ? { start: goals[at - 1]!.item.end, end: item.end }
      : { start: item.start, end: goals[at + 1]!.item.start };
    const text = lines.quote(gap.start, gap.end);
    patches.push({
      ...gap,
      text: text.includes("#")
        ? text.replace(isLast ? lines.quote(item.start, item.end) : /^[^#]*/, "").replace(isLast ? /^\s*,/ : /^/, "")
        : "",
    });
    added += (isAlone ? lineEnd + head : "; ") + whole(goal);
  }
  return added ? [...patches, { start: end, end, text: added }] : patches;
}

/** A name joins the statement on the line above it, in alphabetical order. */
function joinedTo({ items, end }: Statement, own: Statement, name: string, text: string): Patch[] | undefined {
  const comment = /^([ \t]*#.*)?(?=\r?\n[ \t]*$)/.exec(text.slice(end, own.start))?.[0];
  if (
    comment === undefined ||
    !/^(\r?\n|$)/.test(text.slice(own.end, own.end + 2)) ||
    items.some((item) => item.name === "*")
  )
    return undefined;
  const [first, second] = items;
  const gap = second
    ? text.slice(first!.end, second.start)
    : /\n/.test(text.slice(first!.end, end))
      ? `,${/\s*$/.exec(text.slice(0, first!.start))![0]}`
      : ", ";
  if (gap.includes("#")) return undefined;
  const next = items.find((item) => item.name > name);
  const at = next?.start ?? items.at(-1)!.end;
  return [
    { start: at, end: at, text: next ? name + gap : gap + name },
    { start: end + comment.length, end: own.end, text: "" },
  ];
}

/** A string is code too where it is proven to use the module, as an annotation may. */
function usesOf(
  renamed: Map<string, string>,
  code: string,
  statements: Statement[],
  { lines, uses, move }: Mending,
): Patch[] {
  const proven = new Set(uses.flatMap(({ line, file }) => (file === move.from ? line : [])));
  return [...lines.text.matchAll(/(?<![\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_]*(\.[\p{L}\p{N}_]+)+/gu)].flatMap(
    ({ 0: chain, index: start }) => {
      const [old, text] = [...renamed].find(([name]) => `${chain}.`.startsWith(`${name}.`)) ?? [];
      if (!old || !text || statements.some((one) => one.start <= start && start < one.end)) return [];
      const isAnnotation =
        proven.has(lines.lineAt(start)) && /(:|->|\[)\s*["']$/.test(lines.quote(Math.max(0, start - 8), start));
      return code[start] !== " " || isAnnotation ? { start, end: start + old.length, text } : [];
    },
  );
}
