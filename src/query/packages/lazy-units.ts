/**
 * Packages' files for the resolver, parsed only as it reaches them. The resolver cannot wait, so a file that is not
 * parsed yet stops it, and it is run again.
 *
 * @module
 */
import { join } from "node:path";
import { SextantError } from "../../base/errors.ts";
import { type Import, WHOLE } from "../../facts/facts.ts";
import type { Disk } from "../../facts/installed.ts";
import type { Linking, Project, Resolution } from "../../facts/linking.ts";
import type { SourceFile } from "../../facts/source.ts";
import type { Parsed } from "../../index/jobs.ts";
import type { Source, Workspace } from "../../index/workspace.ts";
import { detectLanguage } from "../../languages/detect.ts";
import { NO_FACTS } from "../../resolve/overlay.ts";
import { Unit, Units } from "../../resolve/units.ts";

/** The files that one look-up may parse. */
const MAX_FILES = 300;
/** A server keeps the facts of the files that it read last, up to this much of their text. */
const KEPT_CHARS = 8_000_000;

const kept = new Map<string, { text: string; parsed: Parsed }>();

class NotParsed extends Error {
  readonly path: string;

  constructor(path: string) {
    super();
    this.path = path;
  }
}

export class LazyUnits extends Units {
  readonly #workspace: Workspace;
  readonly #disk: Disk;
  readonly #isSecondTry: boolean;
  readonly #importer: Unit;
  readonly #ids = new Map<string, number | undefined>();
  readonly #reachedAs = new Map<string, string>();
  readonly #files = new Map<number, { unit: Unit; source: Source; published: Set<number> }>();

  /** `importer` is the project's file that asks. */
  constructor(workspace: Workspace, disk: Disk, importer: Unit, isSecondTry: boolean) {
    super(NO_FACTS);
    this.#workspace = workspace;
    this.#isSecondTry = isSecondTry;
    this.#importer = importer;
    this.#disk = { ...disk, packageOf: (path) => this.at(path)?.code.package };
  }

  /** Runs `body` until it has every file that it asks for. */
  async settle<T>(body: () => T): Promise<T> {
    for (;;) {
      try {
        return body();
      } catch (error) {
        if (!(error instanceof NotParsed)) throw error;
        await this.#parse(error.path);
      }
    }
  }

  sourceOf(id: number): Source | undefined {
    return this.#files.get(id)?.source;
  }

  /** Files that cannot give a name are passed over unparsed, since an index may pass on hundreds of modules. */
  follow(request: Import, { path, linking }: Unit): Resolution {
    const { installed, defaultExport } = linking;
    const target = installed?.resolve(request, path, this.#disk, this.#isSecondTry);
    const passesOn = installed?.passesOn;
    if (!target || !("files" in target) || !passesOn) return target;
    const mayGive = (name: string, text = ""): boolean =>
      name === WHOLE || name === defaultExport || text.includes(name) || passesOn.test(text);
    for (const file of target.files) this.#reachedAs.set(file, request.module);
    const holders = target.holders ?? target.files;
    return { ...target, holdersOf: (name) => holders.filter((file) => mayGive(name, this.#disk.read(file))) };
  }

  override get current(): Unit {
    return this.#importer;
  }

  override get(id: number): Unit | undefined {
    return id < 0 ? super.get(id) : id === this.#importer.id ? this.#importer : this.#files.get(id)?.unit;
  }

  override idOf(path: string): number | undefined {
    const real = this.#disk.realPath(path);
    if (this.#ids.has(real) || this.#ids.size >= MAX_FILES) return this.#ids.get(real);
    throw new NotParsed(real);
  }

  override resolveImport(unit: Unit, index: number): Resolution {
    if (unit.id < 0) return super.resolveImport(unit, index);
    return this.cached(`import ${unit.id} ${index}`, () => this.follow(unit.code.imports[index]!, unit));
  }

  override publishing(key: number): SourceFile[] {
    return [...this.#files].flatMap(([id, { source, published }]) => (published.has(key) ? { id, ...source } : []));
  }

  override languageOf({ id }: Unit): string {
    return this.sourceOf(id)?.language ?? "";
  }

  override project(_: Linking): Project {
    return this.#disk;
  }

  async #parse(path: string): Promise<void> {
    this.#ids.set(path, undefined);
    const language = detectLanguage(path, {});
    if (!language?.linking) return;
    let lines: Source["lines"];
    try {
      ({ lines } = this.#workspace.text(join(this.#workspace.root, path)));
    } catch (error) {
      // A secret file, or one that is too large, gives no names.
      if (error instanceof SextantError) return;
      throw error;
    }
    const text = language.linking.installed?.prepare?.(lines.text, path, this.#reachedAs.get(path) ?? "") ?? lines.text;
    const { packed, ...outline } = await parseOnce(this.#workspace, path, text, language.name);
    if (!packed) return;
    const id = this.#importer.id + this.#ids.size;
    this.#ids.set(path, id);
    this.#files.set(id, {
      unit: new Unit(id, path, language.linking, packed.bytes, false),
      source: { path, language: language.name, hash: "", lines, outline },
      published: new Set(packed.published),
    });
  }
}

async function parseOnce(workspace: Workspace, path: string, text: string, language: string): Promise<Parsed> {
  const known = kept.get(path);
  const parsed = known?.text === text ? known.parsed : await workspace.parse(path, text, language);
  kept.delete(path);
  if (parsed.packed) kept.set(path, { text, parsed });
  let chars = 0;
  for (const [other, entry] of [...kept].reverse()) {
    chars += entry.text.length;
    if (chars > KEPT_CHARS) kept.delete(other);
  }
  return parsed;
}
