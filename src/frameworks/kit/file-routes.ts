/** For frameworks that take routes from the names of files, and run what certain files export. */
import { childOf, foldersAbove } from "../../base/folders.ts";
import { type Declaration, Flag, WHOLE } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import type { Project } from "../../facts/linking.ts";
import { type Endpoint, type EntryPoint, ROOT } from "../../facts/routing.ts";
import { HTTP_METHODS, handlerOf, symbolAt } from "./calls.ts";

export interface Application {
  /** The path of the file that is being linked, from the application's folder. */
  path: string;
  /** The text of its config, without comments on lines of their own. */
  config: string;
}

/** The nearest folder that has the framework's config, or a package that depends on it. */
export function applicationOf(
  file: CodeFile,
  { project }: Program,
  configs: string[],
  packages: RegExp,
): Application | undefined {
  for (const folder of foldersAbove(file.path)) {
    const found = project.cached(`${configs} in ${folder}`, () => configIn(folder, project, configs, packages));
    if (found === "other") break;
    if (found) return { path: file.path.slice(folder ? folder.length + 1 : 0), ...found };
  }
  return undefined;
}

/** `other` for a package that has nothing of the framework. */
function configIn(
  folder: string,
  project: Project,
  configs: string[],
  packages: RegExp,
): { config: string } | "other" | undefined {
  const config = configs
    .flatMap((stem) => ["js", "ts", "mjs", "mts", "cjs"].map((ending) => childOf(folder, `${stem}.${ending}`)))
    .find((name) => project.has(name));
  const manifest = project.read(childOf(folder, "package.json"));
  if (!config && !packages.test(manifest ?? "")) return manifest === undefined ? undefined : "other";
  return { config: ((config && project.read(config)) ?? "").replace(/^\s*\/\/.*/gm, "") };
}

/** A path that a config gives as a plain string. */
export function settingIn({ config }: Application, key: string): string {
  return new RegExp(String.raw`\b${key}\s*:\s*["'](/[^"']*?)/?["']`).exec(config)?.[1] ?? "";
}

/** `[id]`, `[[id]]`, `[...rest]` and `[id=matcher]` are parameters, and a `(group)` is no segment. With `needsRest`, only `[[...rest]]` may be empty. */
export function pathOfFolders(folders: string, needsRest = false): string {
  const segments = folders.split("/").filter((segment) => segment && !/^\([^.].*\)$/.test(segment));
  return `/${segments.join("/")}`.replace(
    /\[(\[)?(\.\.\.)?([\w-]*)(?:=\w+)?\]\]?/g,
    (_, optional, rest, name) =>
      `{${name || "rest"}${rest ? (needsRest && !optional ? "+*" : "*") : optional ? "?" : ""}}`,
  );
}

/** What a file exports, as the symbols that are run. */
export class Exports {
  readonly #file: CodeFile;
  readonly #program: Program;
  readonly #all: Map<string, Declaration>;

  constructor(file: CodeFile, program: Program) {
    this.#file = file;
    this.#program = program;
    this.#all = program.exportsOf(file.path);
  }

  /** Undefined too if what is exported has no symbol. */
  get(name: string): Declaration | undefined {
    const written = this.#written(name);
    const exported = this.#all.get(name) ?? (name === "default" ? this.#all.get(WHOLE) : undefined);
    if (exported?.key) return exported;
    const value = written?.type ?? written?.value;
    const found = handlerOf(value, this.#program);
    // A wrapper serves many files, so it stands for none.
    return value?.op === "call" && found === this.#program.definitionOf(value.of!) ? undefined : found;
  }

  endpoint(name: string, method: string, path: string): Endpoint[] {
    const written = this.#written(name);
    if (!written && !this.#all.has(name)) return [];
    const handler = this.get(name);
    const isOwn = handler && this.#program.pathOf(handler) === this.#file.path;
    const line = (isOwn ? handler.line : written?.line) || 1;
    return [
      { type: "endpoint", router: ROOT, method, path: path.replace(/(?<=.)\/$/, ""), line, handler: symbolAt(handler) },
    ];
  }

  /** For a file that exports a function for each method. */
  byMethod(path: string): Endpoint[] {
    return HTTP_METHODS.flatMap((method) => this.endpoint(method, method, path));
  }

  entries(names: RegExp, kind: string): EntryPoint[] {
    return [...new Set([...this.#all.keys(), "default"])].flatMap((name) => {
      const target = names.test(name) && symbolAt(this.get(name));
      return target ? [{ type: "entry", target, kind } as const] : [];
    });
  }

  #written(name: string): Declaration | undefined {
    const isMeant = (own: string): boolean => own === name || (name === "default" && own === WHOLE);
    return this.#file.code.declarations.findLast((own) => !own.container && isMeant(own.name) && own.is(Flag.exported));
  }
}
