/**
 * The names in changed files that nothing in scope declares, as when an import was forgotten or dropped.
 *
 * That alone proves nothing, since a build may write into the file's own package. The name must also be known to come
 * from elsewhere: by the import that it had, by another file's import, or by the project's own declaration.
 *
 * @module
 */
import { remember } from "../../base/collections.ts";
import { childOf } from "../../base/folders.ts";
import { type Expr, Flag, Space } from "../../facts/facts.ts";
import { doubtAbout, namedBy } from "../../resolve/faults/lacks.ts";
import { specifierOf } from "../../resolve/faults/partners.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { Unit, Units } from "../../resolve/units.ts";
import { linesWithWords, startsOf } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import type { Lookups } from "./links.ts";
import { mayComeBack } from "./weigh.ts";

interface Stray {
  line: number;
  space: number;
  /** A type around it has a base that is not seen. */
  mayBeInherited: boolean;
  /** It is a library's if the project has none, as in the global namespace. */
  mayBeGlobal: boolean;
  isInLibrary: boolean;
}

/** How one file comes by the names that it uses. */
interface Names {
  unit: Unit;
  strays: Map<string, Stray[]>;
  /** The specifier of each that is imported. */
  imported: Map<string, string>;
  /** Those that it declares, or finds without an import of their own. */
  found: Set<string>;
  /** The specifiers of its wildcards. */
  wildcards: string[];
  /** One of them may bring any name. */
  isOpen: boolean;
}

/** How many other files are asked how they come by a name. */
const MAX_WITNESSES = 40;

const lastPart = (name: string): string => name.replace(/.*[.\\/]/, "");
const scopeOf = (name: string): string => name.replace(/[.\\/]?[^.\\/]*$/, "");

export function strayNames(comparison: Comparison, { holders, mayExist }: Lookups): Fault[] {
  const { changes, moves, old, now } = comparison;
  const files = new Map<string, Names | undefined>();
  const namesAt = (path: string): Names | undefined => remember(files, path, () => namesIn(now, path));
  const holding = new Map<string, Unit[]>();
  const unitsWith = (name: string): Unit[] =>
    remember(holding, name, () => holders([name]).flatMap((path) => now.at(path) ?? []));

  return [...changes.values()].flatMap(({ path: file, after, unread }) => {
    const own = after && !after.outline.problem && !unread && !mayComeBack(file) ? namesAt(file) : undefined;
    if (!own?.strays.size) return [];
    const { linking, code, folder } = own.unit;
    const { isExact, opening, misread, binding, declaresGlobal } = linking.closed!.imports!;
    const { lines } = after!;
    if (opening?.test(lines.text)) return [];
    const earlier = namesIn(old, moves.get(file) ?? file);
    const isRepackaged = earlier?.unit.code.package !== code.package;

    return [...own.strays].flatMap(([name, uses]): Fault[] => {
      // What led somewhere is judged by what became of that.
      if (earlier?.strays.has(name) || (earlier?.found.has(name) && !isRepackaged)) return [];
      const binds = binding?.(name);
      if (binds && linesWithWords(lines.text, [name]).some(({ line }) => binds.test(lines.slice(line)))) return [];
      const former = earlier?.imported.get(name);
      const others = unitsWith(name).filter(
        ({ path, linking: { family } }) => path !== file && family === linking.family,
      );
      if (others.some(({ path }) => declaresGlobal?.(name, path, () => comparison.linesOf(path).text))) return [];
      const witnesses = others
        .toSorted((a, b) => Number(b.folder === folder) - Number(a.folder === folder))
        .slice(0, MAX_WITNESSES)
        .flatMap(({ path }) => namesAt(path) ?? []);
      const sources = [former, ...witnesses.map(({ imported }) => imported.get(name))].flatMap((one) => one ?? []);
      const isSupplied = (source: string): boolean =>
        own.wildcards.includes(linking.implicitImports ? scopeOf(source) : source) ||
        (!!linking.implicitImports && !!code.package && scopeOf(source) === code.package);
      const doesWithout = ({ unit, strays, wildcards }: Names): boolean =>
        strays.has(name) &&
        !changes.has(unit.path) &&
        (!isExact || unit.folder === folder) &&
        wildcards.every((one) => own.wildcards.includes(one));
      if (sources.some(isSupplied) || (!former && witnesses.some(doesWithout))) return [];
      if (linking.implicitImports && mayExist(childOf(folder, name))) return [];
      const isOurs = others.some(
        (unit) => offers(unit, name) && (linking.sees?.(file, unit.path, now.project(linking)) ?? true),
      );
      const mayBeBuilt = linking.closed!.generated?.test(`.${name}`) === true && !!linking.implicitImports;
      // A member of another type is inherited, if anything.
      const isImported = sources.some(
        (source) => !linking.spelledScopes || !/^\p{Lu}/u.test(lastPart(scopeOf(source))),
      );

      return uses.flatMap(({ line, space, mayBeInherited, mayBeGlobal, isInLibrary }): Fault | [] => {
        const text = lines.slice(line);
        if (misread?.test(text)) return [];
        const follows = (pattern: RegExp): boolean =>
          startsOf(name, text).some((at) => text[at - 1] !== "\\" && pattern.test(text.slice(at + name.length)));
        // A constant may stand alone, as a label does.
        const mayBeMember = linking.spelledScopes && space !== Space.type;
        if (!follows(mayBeMember ? /^\s*([.(<]|::|$)/ : /^/) || (isInLibrary && !isExact)) return [];
        const isShut = !own.isOpen && !mayBeGlobal;
        const isKnown = isOurs || (isShut && (isImported || !!former || (isInLibrary && !mayBeInherited)));
        const isSure = !!isExact && isShut && !mayBeInherited;
        if (!isKnown && (!isSure || mayBeMember || mayBeBuilt)) return [];
        const place = { file, line, subject: name, isProven: isKnown && isSure && (!!former || !mayBeBuilt) };
        return former
          ? { ...place, kind: "hidden", how: "unimported" }
          : { ...place, kind: "missing", isUnbound: true };
      });
    });
  });
}

/** Whether another file could import the name from this one. */
function offers({ code, linking }: Unit, name: string): boolean {
  // A build opens the platform's namespaces, and a namespace may be named by its end.
  if (linking.relativeScopes && (linking.closed?.platform?.test(code.package) || lastPart(code.package) === name))
    return false;
  return code.declarations.some(
    (one) =>
      one.name.endsWith(name) &&
      lastPart(one.name) === name &&
      !one.container &&
      one.is(Flag.exported) &&
      (one.form === "class" || (!linking.implicitImports && one.key !== 0)),
  );
}

function namesIn(units: Units, path: string): Names | undefined {
  const rules = units.at(path)?.linking.closed?.imports;
  const unit = rules?.files.test(path) ? units.begin(units.idOf(path)!) : undefined;
  if (!unit || !rules) return undefined;
  const { code, linking } = unit;
  const r = new Resolver(units);
  r.startSite();
  const names: Names = {
    unit,
    strays: new Map(),
    imported: new Map(linking.importsBindPackages ? code.imports.map(({ module }) => [lastPart(module), module]) : []),
    found: new Set(),
    wildcards: code.opened.map((expr) => specifierOf(expr, code) ?? expr.name),
    isOpen: code.opened.some((expr) => !linking.spelledScopes || r.evaluate(expr).kind !== "module"),
  };
  const written = new Set(code.imports.flatMap(({ module, line }) => (line > 0 ? module : [])));
  // A package need not be called quite what its path ends in.
  const mayBePackage = (name: string): boolean =>
    !!linking.importsBindPackages &&
    code.imports.some(({ module }) => module.replace(/\W/g, "").toLowerCase().includes(name));

  for (const site of code.sites) {
    const named = namedBy(site);
    const around: Expr[] = [];
    let bare = named;
    for (; bare.op === "implicit"; bare = bare.of!) around.push(bare);
    const name = bare.op === "local" ? bare.declarations[0]!.name : bare.name;
    if (!/^(name|local|module)$/.test(bare.op) || !name || rules.judged?.test(name) === false) continue;
    if (rules.ambient?.test(name) || linking.closed!.globals?.test(name) || linking.builtIns?.test(name)) continue;
    const request = bare.op === "module" ? code.imports[bare.importNumber] : undefined;
    if (request?.name) continue;
    const specifier = specifierOf(bare, code);
    // Where each use is an import, a bare name is one of the file's own package.
    const isImplied = request && !written.has(request.module) && scopeOf(request.module) === code.package;
    if (specifier !== undefined && !isImplied) {
      names.imported.set(name, specifier);
      continue;
    }
    r.startSite(site.build);
    const held = r.meanings(named).filter(({ kind }) => kind !== "external");
    const isInLibrary = held.some((one) => one.kind === "declared" && one.declarations[0]!.file < 0);
    // An annotation may name what is declared or imported further down.
    const isOwn = bare.op === "local" || unit.named(name).some(({ container }) => !container);
    if (isOwn || (held.length > 0 && !isInLibrary) || r.wasCutShort || mayBePackage(name)) {
      names.found.add(name);
      continue;
    }
    remember(names.strays, name, () => []).push({
      line: site.line,
      space: request ? Space.type : bare.space,
      mayBeInherited: around.some(({ declarations: [type] }) => type?.form !== "class" || !!doubtAbout(r, type)),
      mayBeGlobal: !!request && !code.package,
      isInLibrary,
    });
  }
  return names;
}
