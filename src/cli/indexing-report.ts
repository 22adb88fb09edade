/** Tells a person what one run of the indexer did: SKIP and WARN lines as they come, then counts. */

import { compareText } from "../base/collections.ts";
import { count, number, printable, table } from "../base/format.ts";
import type { UpdateOptions, UpdateReport } from "../index/update.ts";
import { log } from "./log.ts";

type FileEvent = Parameters<NonNullable<UpdateOptions["onFile"]>>[0];
type Folders = Map<string, { files: number; symbols: number }>;

const LINES_PER_REASON = 5;
const MAX_FOLDER_ROWS = 20;
const MAX_FOLDER_DEPTH = 6;

export class IndexingReport {
  readonly #verbose: boolean;
  readonly #startedAt = performance.now();
  readonly #reasons = new Map<string, { label: string; files: number }>();
  readonly #folders: Folders = new Map();

  constructor(verbose: boolean) {
    this.#verbose = verbose;
  }

  add({ path, language, symbols, skip, problem }: FileEvent): void {
    if (skip) {
      this.#mention("SKIP", path, skip, skip);
      return;
    }
    addTo(this.#folders, path.slice(0, path.lastIndexOf("/") + 1), 1, symbols);
    // Problems that differ only in their line count as one reason.
    if (problem) this.#mention("WARN", path, problem, problem.replace(/ (at|on|near) line \d+.*/, ""));
    else if (this.#verbose) log.withTag("OK").info(`${printable(path)}: ${language}, ${count(symbols, "symbol")}`);
  }

  logOmitted(): void {
    if (this.#verbose) return;
    for (const [reason, { label, files }] of this.#reasons) {
      if (files > LINES_PER_REASON) {
        log.withTag(label).info(`and ${number(files - LINES_PER_REASON)} more: ${reason} (--verbose lists them)`);
      }
    }
  }

  summary(root: string, report: UpdateReport): string {
    const seconds = ((performance.now() - this.#startedAt) / 1000).toFixed(2);
    const counts = (["updated", "unchanged", "pruned", "skipped"] as const).map(
      (key) => `${number(report[key])} ${key}`,
    );
    const lines = [
      `${printable(root)}: ${count(report.files, "file")}, ${count(report.symbols, "symbol")}`,
      `${counts.join(", ")}, ${number(report.errors)} with warnings, in ${seconds} s`,
    ];
    if (report.files === 0)
      lines.push('No file is indexed. "sextant status --why FILE" names the rule that leaves one out.');
    if (this.#folders.size > 0) lines.unshift(table(["Folder", "Updated", "Symbols"], this.#folderRows()), "");
    return lines.join("\n");
  }

  #mention(label: string, path: string, detail: string, reason: string): void {
    const files = (this.#reasons.get(reason)?.files ?? 0) + 1;
    this.#reasons.set(reason, { label, files });
    if (this.#verbose || files <= LINES_PER_REASON) log.withTag(label).info(`${printable(path)}: ${detail}`);
  }

  /** Goes as deep as fits, so that a project that is all in `src/` still gets a useful table. */
  #folderRows(): (string | number)[][] {
    let folders = rollUp(this.#folders, 1);
    for (let depth = 2; depth <= MAX_FOLDER_DEPTH; depth++) {
      const deeper = rollUp(this.#folders, depth);
      if (deeper.size > MAX_FOLDER_ROWS) break;
      folders = deeper;
    }
    const bySize = [...folders].sort(([a, x], [b, y]) => y.files - x.files || compareText(a, b));
    const rest = this.#verbose ? [] : bySize.splice(MAX_FOLDER_ROWS);
    const shown: Folders = new Map(bySize.sort(([a], [b]) => compareText(a, b)));
    for (const [, { files, symbols }] of rest) addTo(shown, `(${count(rest.length, "other")})`, files, symbols);
    return [...shown].map(([folder, { files, symbols }]) => [folder || "./", files, symbols]);
  }
}

function addTo(folders: Folders, folder: string, files: number, symbols: number): void {
  const before = folders.get(folder) ?? { files: 0, symbols: 0 };
  folders.set(folder, { files: before.files + files, symbols: before.symbols + symbols });
}

function rollUp(folders: Folders, depth: number): Folders {
  const rolled: Folders = new Map();
  for (const [folder, { files, symbols }] of folders) {
    addTo(rolled, folder.split(/(?<=\/)/, depth).join(""), files, symbols);
  }
  return rolled;
}
