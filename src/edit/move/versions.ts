/** A project before and after a move, on the facts of its index. */
import { remember } from "../../base/collections.ts";
import { Lines } from "../../base/lines.ts";
import type { Resolution } from "../../facts/linking.ts";
import { currentText } from "../../project/recent-texts.ts";
import { Comparison } from "../../query/check/comparison.ts";
import type { FileChange } from "../../query/impact/changes.ts";
import type { Units } from "../../resolve/units.ts";
import { allFiles } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import type { FileRow } from "../../store/rows.ts";
import { storedFacts } from "../../store/stored-facts.ts";

export class Versions extends Comparison {
  readonly from: string;
  readonly to: string;
  /** The index's rows, by path. */
  readonly rows: Map<string, FileRow>;
  /** By id, in either version. */
  readonly paths: Map<number, string>;

  constructor(db: Database, root: string, changes: FileChange[], from: string, to: string) {
    const rows = new Map(allFiles(db).map((file) => [file.path, file]));
    const texts = new Map<string, Lines>();
    const read = (path: string): Lines => remember(texts, path, () => new Lines(currentText(root, path) ?? ""));
    super(storedFacts(db, root, rows), changes, read);
    [this.from, this.to, this.rows] = [from, to, rows];
    this.paths = new Map(
      [...this.before.files.values(), ...this.after.files.values()].map(({ id, path }) => [id, path]),
    );
  }

  /** Whether two files end up in one package. */
  isShared(a: string, b: string): boolean {
    const [one, other] = [a, b].map((path) => this.now.at(this.later(path))?.scope);
    return one !== undefined && one === other;
  }

  /** Where a file is after the move. */
  later(path: string): string {
    return path === this.from ? this.to : path;
  }
}

/** A package's own name hides its module of that name, so that an import of it leads to the package. */
export function filesOf(resolution: Resolution, units: Units): string[] {
  if (!resolution || !("files" in resolution)) return [];
  const { files, holders = [], members: [name] = [] } = resolution;
  return name && holders.some((path) => units.at(path)?.named(name).length) ? holders : files;
}
