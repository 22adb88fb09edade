/** What each of a project's files is, for the parts of the map. */

import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { compareText } from "../../base/collections.ts";
import { type Fields, fieldsOf } from "../../extract/imports/manifests.ts";
import { languageNamed } from "../../languages/detect.ts";
import { isTranslation, type Purpose, purposesOf } from "../../languages/purposes.ts";
import { currentText } from "../../project/recent-texts.ts";
import { allFiles } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import type { FileRow } from "../../store/rows.ts";
import { generatedFiles } from "../search/files.ts";

/** One such file would give the project a framework, a route or an entry point. */
const SAMPLE = /(^|\/)(sample|example)\.\w+$/;

export interface SurveyedFile extends FileRow {
  /** None for the project's own working files. */
  purpose: Purpose | "translations" | undefined;
  /** It is a working file, and in a language that is not for data. */
  isCode: boolean;
}

export interface Survey {
  db: Database;
  /** The indexed files, by path. */
  files: Map<string, SurveyedFile>;
  /** Empty for a file that is not indexed. */
  textOf(path: string): string;
  /** What a JSON or TOML manifest holds; nothing, if it does not parse. */
  fieldsAt(path: string, ...keys: string[]): Fields;
}

export function surveyOf(db: Database, root: string): Survey {
  const generated = generatedFiles(db);
  const files = new Map<string, SurveyedFile>();
  for (const file of allFiles(db).filter(({ skip }) => !skip)) {
    const { id, path, language } = file;
    // The last says most: a vendored test is not one of the project's.
    const byPath = isTranslation(path) ? "translations" : purposesOf(path, language).at(-1);
    const purpose = byPath ?? (generated.has(id) ? "generated" : SAMPLE.test(path) ? "example" : undefined);
    const definition = languageNamed(language);
    files.set(path, { ...file, purpose, isCode: !purpose && !!definition && !definition.data });
  }
  const textOf = (path: string): string => (files.has(path) && currentText(root, path)) || "";
  function fieldsAt(path: string, ...keys: string[]): Fields {
    try {
      const whole = fieldsOf(path.endsWith(".toml") ? parseToml(textOf(path)) : parseJson(textOf(path)));
      return keys.reduce((fields, key) => fieldsOf(fields[key]), whole);
    } catch {
      return {};
    }
  }
  return { db, files, textOf, fieldsAt };
}

/** The items in groups, the largest first. */
export function tally<T>(items: T[], keyOf: (item: T) => string): [key: string, items: T[]][] {
  return [...Map.groupBy(items, keyOf)].sort(([a, x], [b, y]) => y.length - x.length || compareText(a, b));
}

/** The one file that the paths name, or else the deepest folder that holds them all: empty for the root. */
export function placeOf(paths: string[]): string {
  let place = paths[0] ?? "";
  for (const path of paths) {
    while (place !== path && place !== "" && !(place.endsWith("/") && path.startsWith(place))) {
      place = place.replace(/[^/]*\/?$/, "");
    }
  }
  return place;
}
