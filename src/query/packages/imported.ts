/** Follows a name that the project imports into the package that is installed for it. */
import { join } from "node:path";
import { type Declaration, Space, type SymbolFact, WHOLE } from "../../facts/facts.ts";
import type { Disk } from "../../facts/installed.ts";
import type { Source, Workspace } from "../../index/workspace.ts";
import { detectLanguage } from "../../languages/detect.ts";
import { memberMeanings } from "../../resolve/members.ts";
import { moduleMeanings, targetMeanings } from "../../resolve/modules.ts";
import { Resolver } from "../../resolve/resolver.ts";
import { Unit } from "../../resolve/units.ts";
import type { Meaning } from "../../resolve/values.ts";
import type { Call } from "../call.ts";
import type { NotInPackage } from "../notes.ts";
import type { LiveSymbol } from "../symbols/live-symbols.ts";
import type { SymbolQuery } from "../symbols/symbol-lookup.ts";
import { diskAt } from "./disk.ts";
import { LazyUnits } from "./lazy-units.ts";
import { type Lead, leadsIn, partsOf } from "./leads.ts";

const MAX_ON_LINE = 20;

interface Imported {
  symbols: LiveSymbol[];
  /** Why the imports that gave nothing did not. */
  misses: NotInPackage[];
}

/** The imports of the query's own file, from the disk alone. */
export async function leadsInFile(workspace: Workspace, file: string, name: string): Promise<Lead[]> {
  const language = detectLanguage(file, {});
  const { text } = language?.linking?.installed ? workspace.text(join(workspace.root, file)).lines : { text: "" };
  const parts = partsOf(name);
  if (!language?.linking || !parts[0] || !text.includes(parts[0])) return [];
  const { packed } = await workspace.parse(file, text, language.name);
  return packed ? leadsIn(new Unit(1, file, language.linking, packed.bytes, true), parts) : [];
}

export async function followLeads({ workspace }: Call, { name }: SymbolQuery, leads: Lead[]): Promise<Imported> {
  const disk = diskAt(workspace.root);
  const symbols = new Map<string, LiveSymbol>();
  const misses = new Map<string, NotInPackage>();
  const followed = new Set<string>();
  for (const lead of leads) {
    const { importer, request, members } = lead;
    const { installed } = importer.linking;
    const asked = JSON.stringify([importer.folder, request.module, request.name, members, lead.isPackage]);
    if (followed.has(asked)) continue;
    followed.add(asked);
    const units = new LazyUnits(workspace, disk, importer, false);
    const target = await units.settle(() => units.follow(request, importer));
    const route = JSON.stringify([target, members, lead.isPackage]);
    if (!installed || !target || followed.has(route)) continue;
    followed.add(route);

    let found = "files" in target ? await definitions(units, lead, disk) : [];
    if ("files" in target && found.length === 0) {
      found = await definitions(new LazyUnits(workspace, disk, importer, true), lead, disk);
    }
    for (const live of found) symbols.set(`${live.source.path} ${live.symbol.start} ${live.symbol.key}`, live);
    if (found.length > 0 || !lead.isPackage) continue;
    const miss = { type: "not-in-package", name, module: request.module } as const;
    if ("files" in target) {
      const entry = target.files[0];
      misses.set(route, { ...miss, cause: "lacking", entry, release: entry && releaseName(entry, importer, disk) });
    } else misses.set(route, { ...miss, cause: installed.isStandard?.(request.module) ? "standard" : "absent" });
  }
  return { symbols: [...symbols.values()], misses: [...misses.values()] };
}

function definitions(units: LazyUnits, { importer, request, members }: Lead, disk: Disk): Promise<LiveSymbol[]> {
  return units.settle(() => {
    const r = new Resolver(units);
    let meanings = targetMeanings(r, units.follow(request, importer), importer, Space.any);
    for (const name of members) meanings = membersCalled(r, meanings, name);
    return meanings
      .flatMap((meaning) => symbolsOf(r, units, meaning))
      .flatMap((live) => {
        const release = releaseName(live.source.path, importer, disk);
        return release && !isMinified(live) ? { ...live, release } : [];
      });
  });
}

/** `Session.execute` is asked of the class, and may be a member of its instances. */
function membersCalled(r: Resolver, owners: Meaning[], name: string): Meaning[] {
  const owner = r.valueOfAll(owners);
  const own = memberMeanings(r, owner, name, Space.any);
  return own.some(({ kind }) => kind !== "external") ? own : memberMeanings(r, r.instantiate(owner), name, Space.any);
}

function symbolsOf(r: Resolver, units: LazyUnits, meaning: Meaning): LiveSymbol[] {
  const declared = (declaration: Declaration): LiveSymbol[] => {
    const source = units.sourceOf(declaration.file);
    return source ? [{ source, symbol: symbolFor(declaration, source) }] : [];
  };
  switch (meaning.kind) {
    case "declared":
      return meaning.declarations.flatMap(declared);
    case "function":
      return meaning.overloads.flatMap(declared);
    case "instance":
    case "type":
      return meaning.declaration ? declared(meaning.declaration) : [];
    case "module": {
      const whole = moduleMeanings(r, meaning, WHOLE, Space.any);
      const values = r.guarded(meaning.target, [], () => whole.flatMap((value) => symbolsOf(r, units, value)));
      const source = units.sourceOf(units.idOf(meaning.target.files[0] ?? "") ?? 0);
      if (values.length > 0 || !source) return values;
      return [{ source, symbol: unlisted(source.path, "module", 1, source.lines.count) }];
    }
    default:
      return [];
  }
}

/** A declaration that no outline lists is shown with what holds it, or as its line. */
function symbolFor({ key, name, line }: Declaration, { outline: { symbols } }: Source): SymbolFact {
  return (
    symbols.find((symbol) => symbol.key === key) ??
    symbols.findLast(({ start, end }) => start <= line && line <= end) ??
    unlisted(name, "variable", line, line)
  );
}

/** A line that a bundler has packed with definitions would cost a whole reply, and show none of them well. */
function isMinified({ source, symbol }: LiveSymbol): boolean {
  return (
    source.outline.symbols.filter(({ start, parent }) => start === symbol.start && parent < 0).length > MAX_ON_LINE
  );
}

function unlisted(name: string, kind: SymbolFact["kind"], start: number, end: number): SymbolFact {
  return { name, qualified: name, kind, start, end, signature: "", doc: "", parent: -1, key: 0 };
}

function releaseName(path: string, { linking }: Unit, disk: Disk): string | undefined {
  const release = linking.installed?.releaseOf(path, disk);
  return release && [release.name, release.version].filter(Boolean).join(" ");
}
