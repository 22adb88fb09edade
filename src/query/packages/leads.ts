/** Finds the imports through which the project could mean a name: `z.object`, `Session.execute` or `react.useId`. */
import type { Declaration, Expr, Import } from "../../facts/facts.ts";
import { languageNamed } from "../../languages/detect.ts";
import { Unit } from "../../resolve/units.ts";
import { fileWithId } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { importsOf } from "../../store/edges.ts";
import { packedCode } from "../../store/links.ts";
import type { FileRow } from "../../store/rows.ts";
import { filesThatMayHold } from "../search/holders.ts";

/** An import, and the members to follow from what it gives. */
export interface Lead {
  importer: Unit;
  request: Import;
  members: string[];
  /** The index knows that the import names a package. */
  isPackage?: boolean;
}

/** What an expression takes from an import, and how the file spells that. */
interface Taken {
  request: Import;
  members: string[];
  spelled: string[];
}

const MAX_HOPS = 4;

export function partsOf(name: string): string[] {
  return name.split(/::|->|[.#/\\]/).filter(Boolean);
}

/** In the whole project. Only the files that have the name's first word are read. */
export function leadsInIndex(db: Database, parts: string[]): Lead[] {
  const load = (file: FileRow | undefined, word?: string): Unit | undefined => {
    const linking = file && languageNamed(file.language)?.linking;
    const packed = linking?.installed && packedCode(db, file!.id);
    if (!packed || (word !== undefined && !mayBind(packed, word))) return undefined;
    return new Unit(file!.id, file!.path, linking, packed, true);
  };
  // A file of the project may pass on all that a package exports.
  const outward = (lead: Lead, hops: number): Lead[] => {
    const row = importsOf(db, lead.importer.id).find(({ module }) => module === lead.request.module);
    if (!row || row.package !== undefined) return [{ ...lead, isPackage: row !== undefined }];
    const importer = row.target && hops < MAX_HOPS ? load(fileWithId(db, row.target)) : undefined;
    if (!importer) return [];
    const members = [lead.request.name, ...lead.members].filter(Boolean);
    return importer.code.reexported.flatMap((expr) => {
      const request = takenBy(expr, importer)?.request;
      return request && members.length > 0 ? outward({ importer, request, members }, hops + 1) : [];
    });
  };
  return filesThatMayHold(db, parts.slice(0, 1)).flatMap((file) => {
    const unit = load(file, parts[0]);
    return unit ? leadsIn(unit, parts).flatMap((lead) => outward(lead, 0)) : [];
  });
}

/** Packed facts spell their names and imports as JSON, so most files need not be unpacked. */
function mayBind(packed: Uint8Array, word: string): boolean {
  const bytes = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  const touches = (at: number): boolean => /\w/.test(String.fromCharCode(bytes[at]!));
  for (let at = bytes.indexOf(word); at >= 0; at = bytes.indexOf(word, at + 1)) {
    if (!touches(at - 1) && !touches(at + Buffer.byteLength(word))) return true;
  }
  return false;
}

/** In one file, whose sites are loaded. */
export function leadsIn(importer: Unit, parts: string[]): Lead[] {
  const leads = new Map<string, Lead>();
  const add = (request: Import, members: string[]): void => {
    leads.set(JSON.stringify([request.module, request.name, members]), { importer, request, members });
  };
  /** The rest of the name, if it starts with the end of `path`. */
  const after = (path: string[]): string[] | undefined => {
    const length = parts.findLastIndex((_, last) => endsWith(path, parts.slice(0, last + 1))) + 1;
    return length > 0 ? parts.slice(length) : undefined;
  };
  const { sites, imports, declarations } = importer.code;
  // Only what is called by a part of the name is worth taking apart.
  const isNamed = (expr: Expr | Declaration | undefined): boolean => expr !== undefined && parts.includes(expr.name);
  const aliases = new Set(declarations);
  const exprs = new Set<Expr>();
  for (const site of sites) {
    for (let expr: Expr | undefined = site.expr; expr; expr = expr.of) {
      if (expr.op === "local") aliases.add(expr.declarations[0]!);
      else if (expr.op === "module" || isNamed(expr)) exprs.add(expr);
    }
  }
  const candidates = [
    ...[...aliases].map((alias) => (isNamed(alias) || isNamed(alias.type) ? aliasOf(alias, importer) : undefined)),
    ...[...exprs].map((expr) => takenBy(expr, importer)),
  ];
  for (const { request, members, spelled } of candidates.filter((taken) => taken !== undefined)) {
    const taken = [request.name, ...members].filter(Boolean);
    // The last word of a module's path is no name, unless what is imported is a class.
    const hasName = taken.length > 0 || importer.linking.implicitImports;
    const rest = after(spelled) ?? (hasName ? after([...partsOf(request.module), ...taken]) : undefined);
    if (rest) add(request, [...members, ...rest]);
  }
  if (leads.size > 0) return [...leads.values()];
  for (const request of imports) {
    const module = request.module.includes(parts[0]!) ? partsOf(request.module) : [];
    const startsName = module.length < parts.length && endsWith(parts.slice(0, module.length), module);
    if (startsName && module.length > 0) add({ ...request, name: "" }, parts.slice(module.length));
  }
  return [...leads.values()];
}

function endsWith(path: string[], end: string[]): boolean {
  return end.every((part, at) => path[path.length - end.length + at] === part);
}

function takenBy(expr: Expr | undefined, unit: Unit, hops = 0): Taken | undefined {
  if (!expr || hops > MAX_HOPS) return undefined;
  const { imports } = unit.code;
  if (expr.op === "module") return { request: imports[expr.importNumber]!, members: [], spelled: [] };
  if (expr.op === "local") return aliasOf(expr.declarations[0]!, unit, hops);
  if (expr.op === "name" && unit.linking.importsBindPackages) {
    const request = imports.find(({ module }) => module.split(/[/.-]/).slice(-2).includes(expr.name));
    return request && { request, members: [], spelled: [expr.name] };
  }
  const outer = expr.op === "member" ? takenBy(expr.of, unit, hops) : undefined;
  return outer && { ...outer, members: [...outer.members, expr.name], spelled: [...outer.spelled, expr.name] };
}

function aliasOf({ form, name, type }: Declaration, unit: Unit, hops = 0): Taken | undefined {
  const taken = form === "alias" ? takenBy(type, unit, hops + 1) : undefined;
  return taken && { ...taken, spelled: [name] };
}
