/** Compares the disk with an index, by stamps alone. */

import { SextantError } from "../base/errors.ts";
import { byCodePoint } from "../base/format.ts";
import { EXTRACTOR_VERSION } from "../facts/facts.ts";
import { type ScannedFile, Scanner, type StampSource } from "../project/scan.ts";
import { type Choices, loadSettings, type Settings } from "../project/settings.ts";
import { sameStamp } from "../project/stamp.ts";
import { allFiles } from "../store/catalog.ts";
import type { Database } from "../store/database.ts";
import { hasLinkWork, storedManifests } from "../store/links.ts";
import { changedManifests } from "../store/manifests.ts";
import { readMeta } from "../store/meta.ts";
import type { FileRow } from "../store/rows.ts";
import { newerIndex } from "../store/schema.ts";
import { mayPass } from "./failures.ts";
import { dueForRetry } from "./retries.ts";

export interface Sweep {
  settings: Settings;
  known: ReadonlyMap<string, FileRow>;
  /** Files whose stamp cannot vouch for their row, and those newly skipped. */
  changed: ScannedFile[];
  removed: FileRow[];
  /** Unchanged files whose failed parse is due for another try. */
  retries: FileRow[];
  /** Manifests that differ from the text that links were made from. */
  manifests: string[];
  /** The facts were made by another extractor, or with other language overrides. */
  outdated: boolean;
  /** An earlier update stopped before it had linked everything. */
  unlinked: boolean;
}

/** What a look at the disk found. */
export interface Scan {
  settings: Settings;
  files: ScannedFile[];
  /** Those below the root that it entered. */
  repositories: string[];
  startedAt: number;
}

export function scanWith(scanner: Scanner, settings: Settings, hooks: Parameters<Scanner["scan"]>[1]): Scan {
  const startedAt = Date.now();
  const files = scanner.scan(settings, hooks);
  return { settings, files, repositories: scanner.repositories(), startedAt };
}

/** Hears of a new or rewritten file as soon as the sweep meets it. */
export type OnEdit = (file: ScannedFile, row: FileRow | undefined, settings: Settings) => void;

export function storedChoices(db: Database): Choices {
  return JSON.parse(readMeta(db, "choices") ?? "{}");
}

export class Sweeper {
  readonly scanner: Scanner;
  /** As of the last sweep. */
  choices: Choices | undefined;
  onScan: ((scan: Scan) => void) | undefined;
  readonly #root: string;
  #known: { generation: string | undefined; files: Map<string, FileRow>; isSorted: boolean } | undefined;
  #trustsSaved = true;

  constructor(root: string, stamps?: StampSource) {
    this.#root = root;
    this.scanner = new Scanner(root, stamps);
  }

  /** The index's files, by path; read again only after another connection changed them. */
  known(db: Database): ReadonlyMap<string, FileRow> {
    const known = db.read(() => {
      const generation = readMeta(db, "generation");
      if (this.#known && this.#known.generation === generation) return this.#known;
      const files = new Map<string, FileRow>();
      for (const file of allFiles(db)) files.set(file.path, file);
      return { generation, files, isSorted: true };
    });
    if (!known.isSorted) known.files = new Map([...known.files].sort(([a], [b]) => byCodePoint(a, b)));
    known.isSorted = true;
    this.#known = known;
    return known.files;
  }

  /**
   * Takes in the rows that this connection has just written, between two generations. Undefined is a removal.
   * If they are rolled back, `forgetFiles` must follow.
   */
  absorb([before, after]: [string | undefined, string], rows: Map<string, FileRow | undefined>): void {
    const known = this.#known;
    if (!known || known.generation !== before) return;
    known.generation = after;
    for (const [path, row] of rows) {
      known.isSorted &&= known.files.has(path);
      if (row) known.files.set(path, row);
      else known.files.delete(path);
    }
  }

  forgetFiles(): void {
    this.#known = undefined;
  }

  /** Makes the next sweep list every folder. */
  forgetListings(): void {
    this.scanner.forget();
    this.#trustsSaved = false;
  }

  async sweep(db: Database, choices?: Choices, onEdit?: OnEdit): Promise<Sweep> {
    const { known, extractor, extensions, stored, manifests, unlinked } = db.read(() => ({
      known: this.known(db),
      extractor: Number(readMeta(db, "extractor") ?? 0),
      extensions: readMeta(db, "extensions"),
      stored: storedChoices(db),
      manifests: storedManifests(db),
      unlinked: hasLinkWork(db),
    }));
    if (extractor > EXTRACTOR_VERSION) throw newerIndex(db);
    this.choices = choices ?? stored;
    const settings = loadSettings(this.#root, this.choices);
    const outdated = extractor < EXTRACTOR_VERSION || extensions !== JSON.stringify(settings.extensions);
    if (outdated) await checkLanguages(settings);

    const changed: ScannedFile[] = [];
    const failed: FileRow[] = [];
    let present = 0;
    const saved = (): string | undefined => (this.#trustsSaved ? readMeta(db, "listings") : undefined);
    const compare = (file: ScannedFile): void => {
      const row = known.get(file.path);
      if (row) present++;
      const isEdited = !file.skip && !(row && sameStamp(row, file));
      if (isEdited) onEdit?.(file, row, settings);
      else if (mayPass(row?.problem) && row!.extractor === EXTRACTOR_VERSION) failed.push(row!);
      if (file.skip ? row?.skip !== file.skip : isEdited || row!.racy || row!.extractor !== EXTRACTOR_VERSION) {
        changed.push(file);
      }
    };
    const scan = scanWith(this.scanner, settings, { saved, onFile: compare });
    this.onScan?.(scan);
    const scanned = scan.files;
    const paths = present < known.size ? new Set(scanned.map(({ path }) => path)) : undefined;
    const removed = paths ? [...known.values()].filter(({ path }) => !paths.has(path)) : [];
    return {
      settings,
      known,
      changed,
      removed,
      retries: dueForRetry(db, failed),
      outdated,
      unlinked,
      manifests: changedManifests(this.#root, manifests),
    };
  }
}

async function checkLanguages({ extensions }: Settings): Promise<void> {
  if (Object.keys(extensions).length === 0) return;
  const names = (await import("../languages/detect.ts")).languageNames();
  const unknown = Object.values(extensions).find((name) => !names.includes(name));
  if (unknown)
    throw new SextantError(`Cannot use .sextant.json: "${unknown}" is not a language; use one of ${names.join(", ")}`);
}
