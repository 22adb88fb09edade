/** Loads files' facts for the resolver, and answers what it asks about the project, recording every question. */
import { asset } from "../assets.ts";
import { childOf, parentOf } from "../base/folders.ts";
import { type Code, type Declaration, Flag } from "../facts/facts.ts";
import {
  baseName,
  baseNameKey,
  folderKey,
  frameworkKey,
  inUseKey,
  listingKey,
  MODULE,
  manifestKey,
  nameKey,
  pathKey,
  ROOT_NAME_KEY,
  SYMLINKS_KEY,
  scopeKey,
  sharedId,
  sharedKey,
  subfoldersKey,
} from "../facts/keys.ts";
import type { Linking, Project, Resolution } from "../facts/linking.ts";
import type { ImportSet } from "../facts/links.ts";
import type { FactSource, SourceFile } from "../facts/source.ts";
import { unpackCode } from "../facts/unpack.ts";
import { languageNamed } from "../languages/detect.ts";
import { DATA_LINKING } from "../languages/settings.ts";
import { LinkedPaths } from "./linked-paths.ts";

/** Facts are kept in memory for files that pack to this many bytes in all: more in a project of many files. */
const CACHED_BYTES = { least: 6_000_000, most: 24_000_000, perFile: 300 };
const CACHED_ANSWERS = 100_000;
const NONE: Declaration[] = [];

interface Answer {
  value: unknown;
  keys: number[];
  /** The turn whose file was last given its keys. */
  notedIn: number;
}

/** One file's facts, or a language's library. */
export class Unit {
  /** Negative for a library. */
  readonly id: number;
  readonly path: string;
  readonly folder: string;
  readonly linking: Linking;
  readonly code: Code;
  readonly bytes: number;
  /** The shared scope that its exports are in, if it has one. */
  readonly scope: string | undefined;
  lastUsed = 0;
  #isOrdinary: boolean | undefined;
  #byName: Map<string, Declaration[]> | undefined;
  #members: Map<Declaration | undefined, Declaration[]> | undefined;

  constructor(id: number, path: string, linking: Linking, packed: Uint8Array, withSites: boolean) {
    this.id = id;
    this.path = path;
    this.folder = parentOf(path);
    this.linking = linking;
    this.code = unpackCode(packed, id, withSites);
    this.bytes = packed.length;
    this.scope = linking.sharedScope?.(path, this.code.package);
  }

  /** Whether it is part of the ordinary build. */
  get isOrdinary(): boolean {
    this.#isOrdinary ??= this.linking.inOrdinaryBuild?.(this.path, this.code.condition) ?? true;
    return this.#isOrdinary;
  }

  named(name: string): Declaration[] {
    if (this.linking.ignoresCase) {
      this.#byName ??= Map.groupBy(this.code.declarations, (declaration) => declaration.name.toLowerCase());
      const alike = this.#byName.get(name.toLowerCase());
      if (!alike) return NONE;
      const exact = alike.filter((declaration) => declaration.name === name);
      return exact.length > 0 ? exact : alike.filter(({ form }) => form !== "variable");
    }
    this.#byName ??= Map.groupBy(this.code.declarations, (declaration) => declaration.name);
    return this.#byName.get(name) ?? NONE;
  }

  membersOf(container: Declaration): Declaration[] {
    this.#members ??= Map.groupBy(this.code.declarations, (declaration) => declaration.container);
    return this.#members.get(container) ?? NONE;
  }
}

export class Units {
  /** The keys that the file being linked has looked up. */
  lookups: Set<number> = new Set();
  /** By its id, the keys behind each answer of `shared` that is not stored yet. */
  readonly sharedLookups: Map<number, number[]> = new Map();

  /** The sets that imports have led to, and that are not stored yet. */
  readonly importSets: ImportSet[] = [];
  readonly #source: FactSource;
  readonly #files: ReadonlyMap<string, SourceFile>;
  readonly #linked: LinkedPaths;
  readonly #byId = new Map<number, SourceFile>();
  readonly #loaded = new Map<number, Unit | undefined>();
  readonly #libraries = new Map<string, Unit>();
  readonly #projects = new Map<string, Project>();
  readonly #answers = new Map<string | number, Answer>();
  readonly #publishers = new Map<number, SourceFile[]>();
  #folders: Map<string, string[]> | undefined;
  #subfolders: Map<string, string[]> | undefined;
  #baseNames: Map<string, string[]> | undefined;
  #current: Unit | undefined;
  #bytes = 0;
  #turn = 0;
  /** How many answers are being computed, one inside another. */
  #computing = 0;

  constructor(source: FactSource) {
    this.#source = source;
    this.#files = source.files;
    for (const file of source.files.values()) this.#byId.set(file.id, file);
    this.#linked = new LinkedPaths(source.symlinks);
  }

  /** Starts on a file. Declarations keep their identity until the next call, and no longer. */
  begin(id: number): Unit | undefined {
    this.#evict();
    this.#turn++;
    if (this.#answers.size + this.#publishers.size > CACHED_ANSWERS) {
      this.#answers.clear();
      this.#publishers.clear();
    }
    this.lookups = new Set([SYMLINKS_KEY]);
    this.#current = this.#load(id, true);
    return this.#current;
  }

  /** The file being linked. */
  get current(): Unit {
    return this.#current!;
  }

  /** Whether an answer that other files will use is being worked out. */
  get isComputing(): boolean {
    return this.#computing > 0;
  }

  get(id: number): Unit | undefined {
    if (id === this.#current?.id) return this.#current;
    let unit = this.#loaded.get(id);
    if (!unit && !this.#loaded.has(id)) {
      unit = this.#load(id, false);
      this.#loaded.set(id, unit);
      this.#bytes += unit?.bytes ?? 0;
    }
    if (unit) unit.lastUsed = this.#turn;
    return unit;
  }

  idOf(path: string): number | undefined {
    const real = this.#linked.real(path);
    this.lookups.add(pathKey(real));
    return this.#files.get(real)?.id;
  }

  at(path: string): Unit | undefined {
    const id = this.idOf(path);
    return id === undefined ? undefined : this.get(id);
  }

  hasFolder(folder: string): boolean {
    return this.#byFolder().has(folder);
  }

  /** What the files and folders in a folder are called, without their endings. */
  stemsIn(folder: string): string[] {
    const real = this.#linked.real(folder);
    this.lookups.add(listingKey(real));
    const paths = [...(this.#byFolder().get(real) ?? []), ...this.#foldersIn(real)];
    return paths.map((path) => baseName(path).replace(/\..*/, ""));
  }

  /** Symbolic links count among them. */
  #foldersIn(folder: string): string[] {
    this.lookups.add(subfoldersKey(folder));
    this.#subfolders ??= Map.groupBy([...this.#byFolder().keys(), ...this.#source.symlinks.keys()], parentOf);
    return this.#subfolders.get(folder) ?? [];
  }

  /** Records that the answer depends on what a file declares under a name. */
  note(file: number, name: string): void {
    // An answer that is kept serves other files too.
    if (file > 0 && (file !== this.#current?.id || this.#computing > 0)) this.lookups.add(nameKey(file, name));
  }

  named(unit: Unit, name: string): Declaration[] {
    this.note(unit.id, name);
    if (unit.linking.ignoresCase) this.note(unit.id, name.toLowerCase());
    return unit.named(name);
  }

  exported(unit: Unit, name: string, space: number): Declaration[] {
    const named = this.named(unit, name);
    return named.length === 0 ? named : named.filter((item) => item.is(Flag.exported) && item.space & space);
  }

  /** The files that publish a key, by path. */
  publishing(key: number): SourceFile[] {
    this.lookups.add(key);
    let files = this.#publishers.get(key);
    if (!files) {
      files = this.#source.publishers(key).flatMap((id) => this.#byId.get(id) ?? []);
      this.#publishers.set(key, files);
    }
    return files;
  }

  languageOf({ id }: Unit): string {
    return this.#byId.get(id)!.language;
  }

  usesFramework(name: string): boolean {
    this.lookups.add(inUseKey(name));
    return this.#source.publishers(frameworkKey(name)).length > 0;
  }

  library(linking: Linking, library: string | undefined = linking.library): Unit | undefined {
    if (!library) return undefined;
    let unit = this.#libraries.get(library);
    if (!unit) {
      unit = new Unit(-1 - this.#libraries.size, library, linking, asset(libraryAsset(library)), false);
      this.#libraries.set(library, unit);
      this.#loaded.set(unit.id, unit);
    }
    return unit;
  }

  resolveImport(unit: Unit, index: number): Resolution {
    const request = unit.code.imports[index]!;
    const resolve = (): Resolution => unit.linking.resolveImport(request, unit.path, this.project(unit.linking));
    return unit.id < 0 ? { package: request.module } : this.cached(unit.id * 2 ** 24 + index, resolve);
  }

  /** The ids of the files that make up a scope. */
  importSet(scope: string, paths: string[]): ImportSet {
    return this.shared(`import set ${scope}`, () => {
      const set = { id: sharedId(`import set ${scope}`), files: paths.flatMap((path) => this.idOf(path) ?? []) };
      this.importSets.push(set);
      return set;
    });
  }

  /** Computes something once, and records what it looked up for every file that uses it. */
  cached<T>(name: string | number, compute: () => T): T {
    let answer = this.#answers.get(name);
    if (!answer) {
      const outer = this.lookups;
      this.lookups = new Set();
      this.#computing++;
      try {
        answer = { value: compute(), keys: [...this.lookups], notedIn: -1 };
      } finally {
        this.lookups = outer;
        this.#computing--;
      }
      this.#answers.set(name, answer);
    }
    if (this.#computing > 0 || answer.notedIn !== this.#turn) for (const key of answer.keys) this.lookups.add(key);
    if (this.#computing === 0) answer.notedIn = this.#turn;
    return answer.value as T;
  }

  /** Like `cached`, for an answer that takes many lookups: its users record a single key for them all. */
  shared<T>(name: string, compute: () => T): T {
    return this.cached(`shared ${name}`, () => {
      const id = sharedId(name);
      const value = compute();
      this.sharedLookups.set(id, [...this.lookups]);
      this.lookups = new Set([sharedKey(id)]);
      return value;
    });
  }

  project({ family }: Linking): Project {
    let project = this.#projects.get(family);
    if (project) return project;
    const ask = <T>(key: number, answer: T): T => {
      this.lookups.add(key);
      return answer;
    };
    const { rootName } = this.#source;
    const realPath = (path: string): string => this.#linked.real(path);
    const named = (name: string): string[] => ask(baseNameKey(name), this.#byBaseName().get(name) ?? []);
    project = {
      get name() {
        return ask(ROOT_NAME_KEY, rootName);
      },
      has: (path) => this.idOf(path) !== undefined,
      hasFolder: (folder) => {
        const real = realPath(folder);
        return ask(folderKey(real), this.hasFolder(real));
      },
      list: (folder) => {
        const real = realPath(folder);
        const paths = ask(listingKey(real), this.#byFolder().get(real) ?? []);
        return real === folder ? paths : paths.map((path) => childOf(folder, baseName(path)));
      },
      folders: (folder) => this.#foldersIn(folder).filter((path) => path !== folder && this.hasFolder(path)),
      named,
      endingWith: (tail) => {
        const ending = `/${tail}`;
        const direct = named(baseName(tail)).filter((path) => path === tail || path.endsWith(ending));
        const linked = this.#linked.endingWith(tail).filter((path) => this.idOf(path) !== undefined);
        return [...direct, ...linked];
      },
      realPath,
      declaring: (scope, name) => this.publishing(scopeKey(family, scope, name)).map(({ path }) => path),
      packageOf: (path) => {
        const unit = this.at(path);
        return unit && ask(nameKey(unit.id, MODULE), unit.code.package);
      },
      read: (path) => ask(manifestKey(path), this.#source.manifest(path)),
      cached: (key, compute) => this.cached(`${family} ${key}`, compute),
      shared: (key, compute) => this.shared(`${family} ${key}`, compute),
    };
    this.#projects.set(family, project);
    return project;
  }

  /** Drops the least recently used quarter at once, so that sorting is rare. */
  #evict(): void {
    const { least, most, perFile } = CACHED_BYTES;
    const limit = Math.min(most, Math.max(least, this.#files.size * perFile));
    if (this.#bytes <= limit) return;
    const units = [...this.#loaded.values()].flatMap((unit) => (unit && unit.id > 0 ? [unit] : []));
    for (const { id, bytes } of units.sort((a, b) => a.lastUsed - b.lastUsed)) {
      if (this.#bytes <= limit * 0.75) break;
      this.#bytes -= bytes;
      this.#loaded.delete(id);
    }
  }

  #load(id: number, withSites: boolean): Unit | undefined {
    const file = this.#byId.get(id);
    const linking = file && (languageNamed(file.language)?.linking ?? DATA_LINKING);
    const packed = linking && this.#source.code(id);
    return packed && new Unit(id, file.path, linking, packed, withSites);
  }

  #byFolder(): Map<string, string[]> {
    if (!this.#folders) {
      const folders = Map.groupBy(this.#paths(), parentOf);
      for (const folder of folders.keys()) if (!folders.has(parentOf(folder))) folders.set(parentOf(folder), []);
      this.#folders = folders;
    }
    return this.#folders;
  }

  #byBaseName(): Map<string, string[]> {
    this.#baseNames ??= Map.groupBy(this.#paths(), baseName);
    return this.#baseNames;
  }

  #paths(): string[] {
    return [...this.#files.keys()].filter((path) => !path.endsWith("/"));
  }
}

export function libraryAsset(library: string): string {
  return `${parentOf(library)}.library`;
}
