/** One system watch for each folder. A recursive watch would also enter `node_modules` and all that is ignored. */
import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../errors.ts";
import type { Folder } from "../project/scan.ts";

interface Watch {
  folder: Folder;
  handle: FSWatcher;
  /** Its folder may have been replaced, even by one with the same inode. */
  suspect: boolean;
}

/** The folder is gone or closed to us, which its parent's watch reports. */
const FOLDER_FAULTS = new Set(["ENOENT", "ENOTDIR", "EACCES", "EPERM", "ELOOP", "ENAMETOOLONG"]);

export class FolderWatches {
  readonly #onChange: () => void;
  readonly #watches = new Map<string, Watch>();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Watches these folders and no others. Returns whether any watch is new, and throws if the system refuses one. */
  follow(folders: Folder[]): boolean {
    const wanted = new Map(folders.map((folder) => [folder.path, folder]));
    // Closing comes first: a moved folder's old and new watches would be one and the same to the system.
    for (const [path, held] of this.#watches) {
      const folder = wanted.get(path);
      if (folder?.identity === held.folder.identity && !held.suspect) held.folder = folder;
      else {
        held.handle.close();
        this.#watches.delete(path);
      }
    }
    const kept = this.#watches.size;
    for (const folder of wanted.values()) if (!this.#watches.has(folder.path)) this.#open(folder);
    return this.#watches.size > kept;
  }

  close(): void {
    this.follow([]);
  }

  #open(folder: Folder): void {
    let handle: FSWatcher;
    try {
      handle = watch(folder.path);
    } catch (error) {
      if (FOLDER_FAULTS.has(codeOf(error) ?? "")) return;
      throw error;
    }
    const held: Watch = { folder, handle, suspect: false };
    this.#watches.set(folder.path, held);
    handle.on("change", (event, given) => {
      const name = given ? String(given) : undefined;
      const inner = name && event === "rename" && this.#watches.get(join(held.folder.path, name));
      if (inner) inner.suspect = true;
      if (!name || held.folder.matters(name, event === "change")) this.#onChange();
    });
    handle.on("error", () => {
      held.suspect = true;
      this.#onChange();
    });
  }
}
