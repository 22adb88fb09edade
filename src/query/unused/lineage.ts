/** Which type a member belongs to, and what the types that we cannot see may call on it. */

import { parentOf } from "../../base/folders.ts";
import { type Expr, isType } from "../../facts/facts.ts";
import type { KnownBase } from "../../facts/liveness.ts";
import type { Definition, Source } from "./sources.ts";

const UNKNOWN_BASE: KnownBase = { name: /^/, calls: /^/, isScanned: true };

export class Lineage {
  /** Each type's direct subtypes in the project. */
  readonly subtypes: Map<Definition, Definition[]> = new Map();
  readonly #types = new Map<string, Definition>();
  /** The libraries' types that each type derives from. */
  readonly #inherited = new Map<Definition, Set<KnownBase>>();
  /** The same with those of its subtypes, which may call what a mixin gives them. */
  readonly #callers = new Map<string, Set<KnownBase>>();

  constructor(sources: Source[], definitionAt: (file: number, key: number) => Definition | undefined) {
    const bases = new Map<Definition, Definition[]>();
    const own: [Definition, KnownBase][] = [];
    const opened: Definition[] = [];
    const defined = new Set(sources.flatMap(({ definitions }) => definitions.map(({ symbol }) => symbol.name)));
    for (const source of sources) {
      const extending = Map.groupBy(
        source.edges.filter(({ role }) => role === "extends"),
        ({ owner }) => owner,
      );
      for (const type of source.definitions.filter(holdsMembers)) {
        for (const place of placesOf(source)) this.#types.set(`${place}#${type.symbol.qualified}`, type);
        const seen = (extending.get(type.symbol.key) ?? []).flatMap(({ file, key }) => definitionAt(file, key) ?? []);
        bases.set(type, seen);
        for (const base of seen) (this.subtypes.get(base) ?? this.subtypes.set(base, []).get(base)!).push(type);
        for (const base of unseenBases(type, seen)) own.push([type, base]);
        for (const macro of macrosOf(type)) {
          const known = source.rules!.bases?.find(({ name }) => name.test(macro));
          if (known) own.push([type, known]);
          else if (!defined.has(macro)) opened.push(type);
        }
      }
    }
    for (const [type, base] of own) spread(this.#inherited, type, base, this.subtypes);
    const callers = new Map<Definition, Set<KnownBase>>();
    for (const [type, all] of this.#inherited) for (const base of all) spread(callers, type, base, bases);
    // A concern's macro runs in the classes that include it.
    const users = (type: Definition): Definition[] => (type.symbol.kind === "module" && this.subtypes.get(type)) || [];
    for (const type of opened.flatMap((one) => [one, ...users(one)]))
      spread(callers, type, UNKNOWN_BASE, bases, isMixin);
    for (const [type, all] of callers)
      this.#callers.set(partsOf(type), all.union(this.#callers.get(partsOf(type)) ?? all));
  }

  /** A member that is declared outside its type names it in its qualified name. */
  typeOf({ parent, symbol, source }: Definition): Definition | undefined {
    if (parent) return parent.isSeparable ? parent : undefined;
    const qualified = symbol.qualified.slice(0, -symbol.name.length - 1);
    return placesOf(source).flatMap((place) => this.#types.get(`${place}#${qualified}`) ?? [])[0];
  }

  isScanned(type: Definition): boolean {
    return [...(this.#inherited.get(type) ?? [])].some(({ isScanned }) => isScanned);
  }

  mayBeCalled(type: Definition, name: string): boolean {
    return [...(this.#callers.get(partsOf(type)) ?? [])].some(({ calls }) => calls?.test(name));
  }
}

export function holdsMembers({ symbol }: Definition): boolean {
  return isType(symbol.kind) || symbol.kind === "module";
}

function isMixin({ symbol }: Definition): boolean {
  return symbol.kind === "module";
}

function macrosOf(type: Definition): string[] {
  const { rules, lines, owners } = type.source;
  const { start, end } = type.symbol;
  const depthOf = (line: number): number => lines.slice(line).search(/\S/);
  const names: string[] = [];
  let body: number | undefined;
  for (let line = start + 1; rules?.macro && line < end; line++) {
    if (depthOf(line) < 0) continue;
    body ??= depthOf(line);
    // A module has them in a block, and a class's blocks are code that runs later.
    const deepest = isMixin(type) ? 2 * body - depthOf(start) : body;
    const name = owners[line] === type && depthOf(line) <= deepest && rules.macro.exec(lines.slice(line))?.[1];
    if (name) names.push(name);
  }
  return names;
}

/** The same for each part of a type that is declared in several places. */
function partsOf({ source, symbol }: Definition): string {
  return `${source.rules?.hasExactNames ? source.file.path : source.family} ${symbol.qualified}`;
}

function placesOf({ file, family }: Source): string[] {
  return [file.path, `${family} ${parentOf(file.path)}`];
}

function unseenBases({ symbol, declaration, source }: Definition, seen: Definition[]): KnownBase[] {
  const { rules } = source;
  if (symbol.kind === "interface" || symbol.kind === "type") return [];
  // Only declarations that other files can name are stored, so a private type's bases are read from its signature.
  const afterName = symbol.signature.slice(symbol.signature.indexOf(symbol.name) + symbol.name.length);
  const written = /\b(extends|implements|with)\b|[:(<]/.test(afterName) ? (afterName.match(/\b[A-Z]\w*/g) ?? [""]) : [];
  const names = declaration ? declaration.bases.map((base) => nameOf(base, source)) : written;
  return names.flatMap((name) => {
    const last = name.replace(/.*[.:\\/]/, "");
    if (seen.some((base) => base.symbol.name === last)) return [];
    return rules?.bases?.find((base) => base.name.test(name) || base.name.test(last)) ?? UNKNOWN_BASE;
  });
}

function nameOf(expr: Expr, source: Source): string {
  const { op, name, of, declarations } = expr;
  if (op === "local") return declarations[0]?.name ?? "";
  if (op === "module") return (name && source.specifiers[expr.importNumber]) ?? "";
  if (op === "name" || op === "member" || op === "implicit") return name;
  return of ? nameOf(of, source) : "";
}

function spread(
  found: Map<Definition, Set<KnownBase>>,
  start: Definition,
  base: KnownBase,
  next: Map<Definition, Definition[]>,
  reaches: (type: Definition) => boolean = () => true,
): void {
  const pending = [start];
  for (let type = pending.pop(); type; type = pending.pop()) {
    const known = found.get(type) ?? found.set(type, new Set()).get(type)!;
    if (known.has(base)) continue;
    known.add(base);
    for (const other of next.get(type) ?? []) if (reaches(other)) pending.push(other);
  }
}
