/** Where a project's programs start, and what else its frameworks run. */

import { followPath, parentOf } from "../../base/folders.ts";
import { fieldsOf, stringsOf } from "../../extract/imports/manifests.ts";
import { symbolsNamed } from "../../store/catalog.ts";
import { servingFiles } from "../../store/routing.ts";
import { placeOf, type Survey, tally } from "./survey.ts";

/** Entry points of one kind, such as "Celery task". */
export interface RunByFramework {
  kind: string;
  files: number;
  /** The file or folder that holds them all. */
  place: string;
}

/** Elsewhere a function called `main` is only a habit, and mostly of scripts. */
const STARTS_AT_MAIN = /^(c|cpp|objc|csharp|dart|go|java|kotlin|rust|scala|zig|haskell)$/;
/** Files that a runtime or a server starts by their name. */
const STARTED = new RegExp(
  `(^|/)(${[
    String.raw`(manage|wsgi|asgi|__main__)\.py`,
    String.raw`config\.ru|artisan|bin/console|public/index\.php`,
    String.raw`(Maui)?Program\.cs|main\.swift|lib/\w+/application\.ex`,
  ].join("|")})$`,
);
/** These names are common, so they count only in a file that starts something. */
const MAY_START = /^([^/]+\/){0,2}(main|app|server|index)\.(py|[cm]?[jt]s)$|^main\.lua$|App\.swift$/;
const STARTS = /^if __name__ ==|^@main\b|^(app|application)\b[^=\n]*=|\.listen\(|\b(Bun|Deno)\.serve\(|\blove\.load\b/m;
const STARTED_IN_BROWSER = /(^|\/)(src\/main|js\/app|app\/layout|pages\/_app)\.[jt]sx?$/;
/** What a library's users import. */
const IMPORTED = /^((src|lib)\/)?(index\.[cm]?[jt]sx?|lib\.rs|([^/]+\/)?__init__\.py)$/;
/** Those that start a piece of work, unlike hooks, forms and the like, which a framework calls on the way. */
const STARTS_WORK = /command|task|job|^message handler|service|schedul|listener|subscriber|consumer|mailbox/i;
const ASIDE =
  /(^|\/)(\.[^/]+|scripts?|tools?|dev|docs?|contrib|extra|hack|support|testing|test_?utils?|mocks?)\/|(^|\/)build\.rs$/;

/** Paths. Those that a manifest names come first, then those nearest the root. */
export function entryFiles(survey: Survey): string[] {
  const { db, files } = survey;
  const isWorking = (path: string): boolean => files.has(path) && !files.get(path)!.purpose;
  const paths = [...files.keys()].filter((path) => isWorking(path) && !ASIDE.test(path));
  const mains = symbolsNamed(db, "main").filter(
    ({ name, kind, language, qualified }) =>
      STARTS_AT_MAIN.test(language) &&
      name === (language === "csharp" ? "Main" : "main") &&
      (qualified === name ? kind === "function" : /^(csharp|java|kotlin|scala)$/.test(language) && kind === "method"),
  );
  const withMain = new Set(mains.map(({ file }) => file));
  const nearestFirst = (some: string[]): string[] => some.sort((a, b) => a.split("/").length - b.split("/").length);
  const startsItself = (path: string): boolean => MAY_START.test(path) && STARTS.test(survey.textOf(path));
  const declared = paths.flatMap((path) => declaredIn(survey, path)).filter(isWorking);
  const started = paths.filter((path) => withMain.has(path) || STARTED.test(path) || startsItself(path));
  const inBrowser = paths.filter((path) => STARTED_IN_BROWSER.test(path));
  const found = [...new Set([declared, started, inBrowser].flatMap(nearestFirst))];
  return found.length > 0 ? found : nearestFirst(paths.filter((path) => IMPORTED.test(path)));
}

/** Paths that a manifest may mean by its programs. */
function declaredIn({ fieldsAt }: Survey, path: string): string[] {
  const inFolder = (names: string[]): string[] => names.flatMap((name) => followPath(parentOf(path), name) ?? []);
  if (/(^|\/)package\.json$/.test(path)) {
    const { bin, main, scripts } = fieldsAt(path);
    const starts = Object.entries(fieldsOf(scripts)).filter(([name]) => /^start(\W(server|prod))?$/.test(name));
    const words = stringsOf(starts.map(([, line]) => line)).flatMap((line) => line.split(/\s+/));
    const named = [...stringsOf([bin, ...Object.values(fieldsOf(bin))]), ...words, ...stringsOf(main)];
    return inFolder(named.filter((name) => !name.endsWith(".json")));
  }
  if (!/(^|\/)pyproject\.toml$/.test(path)) return [];
  const scripts = { ...fieldsAt(path, "project", "scripts"), ...fieldsAt(path, "tool", "poetry", "scripts") };
  const modules = stringsOf(Object.values(scripts)).map((target) => target.split(":")[0]!.replaceAll(".", "/"));
  return inFolder(modules.flatMap((at) => [`${at}.py`, `${at}/__init__.py`]).flatMap((at) => [at, `src/${at}`]));
}

export function runByFrameworks({ db, files }: Survey): RunByFramework[] {
  const entries = servingFiles(db).flatMap(({ path, facts }) => {
    const kinds = facts.flatMap((fact) => (fact.type === "entry" && STARTS_WORK.test(fact.kind) ? fact.kind : []));
    return files.get(path)?.purpose ? [] : [...new Set(kinds)].map((kind) => ({ kind, path }));
  });
  return tally(entries, ({ kind }) => kind).map(([kind, all]) => ({
    kind,
    files: all.length,
    place: placeOf(all.map(({ path }) => path)),
  }));
}
