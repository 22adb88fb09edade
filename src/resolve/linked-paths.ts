/** The second paths that symbolic links inside the project give to its files and folders. */
import { childOf } from "../base/folders.ts";
import { baseName } from "../facts/keys.ts";

export class LinkedPaths {
  readonly #targets: ReadonlyMap<string, string>;
  readonly #byBaseName: Map<string, string[]>;

  constructor(targets: ReadonlyMap<string, string>) {
    this.#targets = targets;
    this.#byBaseName = Map.groupBy(targets.keys(), baseName);
  }

  /** The path under which the index would hold it. */
  real(path: string): string {
    if (this.#targets.size === 0) return path;
    return path.split("/").reduce((folder, name) => {
      const child = childOf(folder, name);
      return this.#targets.get(child) ?? child;
    }, "");
  }

  /** The paths that end in `tail` because one of its folders is a link. They may not exist. */
  endingWith(tail: string): string[] {
    if (this.#targets.size === 0) return [];
    const names = tail.split("/");
    return names.slice(0, -1).flatMap((name, at) => {
      const head = `/${names.slice(0, at + 1).join("/")}`;
      const links = this.#byBaseName.get(name)?.filter((link) => `/${link}`.endsWith(head)) ?? [];
      return links.map((link) => link + tail.slice(head.length - 1));
    });
  }
}
