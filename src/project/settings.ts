/**
 * A project's settings: the user's choices, then variables, then `.sextant.json`.
 *
 * That file comes with the repository, so nothing in it can name an address, an outside path or code.
 *
 * @module
 */

import { lstatSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { messageOf, SextantError, UsageError } from "../base/errors.ts";
import { LARGE_FILE_BYTES, MAX_FILE_BYTES } from "../base/limits.ts";
import { readContent } from "./read.ts";
import { switchedOn, variable } from "./variables.ts";

/** From flags, or stored in the index. */
export interface Choices {
  include?: string[];
  exclude?: string[];
  backgroundLargeFiles?: boolean;
  /** An embedding mode. */
  embed?: string;
}

export interface Settings {
  include: string[];
  exclude: string[];
  /** Lower-case ".ext" to language. */
  extensions: Record<string, string>;
  /** Files of at least this many bytes are skipped. */
  maxFileSize: number;
  /** What `unused` takes as alive: globs, each perhaps with `#NAME`. */
  entryPoints: string[];
}

const SETTINGS_FILE = ".sextant.json";

export function loadSettings(root: string, choices: Choices): Settings {
  const file = readSettingsFile(root);
  const largeFiles = choices.backgroundLargeFiles ?? switchedOn("SEXTANT_BACKGROUND_LARGE_FILES");
  return {
    include: choices.include?.length ? choices.include : (file.include ?? []),
    exclude: choices.exclude?.length ? choices.exclude : (file.exclude ?? []),
    extensions: file.extensions ?? {},
    entryPoints: file.entryPoints ?? [],
    maxFileSize: largeFiles ? MAX_FILE_BYTES : Math.min(file.maxFileSize ?? LARGE_FILE_BYTES, MAX_FILE_BYTES),
  };
}

export function workerCount(flag?: string): number {
  const given = flag ?? variable("SEXTANT_WORKERS");
  if (given === undefined) return Math.min(4, availableParallelism());
  if (/^\s*0*[1-9]\d*\s*$/.test(given)) return Number(given);
  const source = flag === undefined ? "SEXTANT_WORKERS (or CODE_OUTLINE_INDEX_WORKERS)" : "--workers";
  throw new UsageError(`Cannot use "${given}" for ${source}: give a whole number of at least 1`);
}

function invalid(problem: string): SextantError {
  return new SextantError(`Cannot use ${SETTINGS_FILE}: ${problem}`);
}

function readSettingsFile(root: string): Partial<Settings> {
  const stats = lstatSync(join(root, SETTINGS_FILE), { throwIfNoEntry: false });
  if (!stats) return {};
  if (!stats.isFile()) throw invalid("it is a link or not a regular file; replace it with a plain file");
  let text: string | undefined;
  try {
    text = readContent(root, SETTINGS_FILE).text;
  } catch (error) {
    throw invalid(`${messageOf(error)}; make it readable or delete it`);
  }
  if (text === undefined) throw invalid("it is not text; save it as UTF-8");

  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    throw invalid(
      `line ${line} is not valid JSON (${printParseErrorCode(errors[0].error)}); fix it or delete the file`,
    );
  }
  return json === undefined ? {} : validate(json);
}

function validate(json: unknown): Partial<Settings> {
  if (!isObject(json)) throw invalid('it must hold an object; write it like {"exclude": ["vendor"]}');
  const settings: Partial<Settings> = {};
  for (const [key, value] of Object.entries(json)) {
    if (key === "include" || key === "exclude" || key === "entryPoints") {
      if (!Array.isArray(value) || !value.every(isFilled)) {
        throw invalid(`"${key}" must be a list of globs; write it like ["src/**"]`);
      }
      settings[key] = value;
    } else if (key === "extensions") {
      if (!isObject(value) || !Object.values(value).every(isFilled)) {
        throw invalid('"extensions" must map extensions to languages; write it like {".inc": "php"}');
      }
      settings.extensions = Object.fromEntries(
        Object.entries(value).map(([extension, language]) => [
          extension.toLowerCase().replace(/^\*?\.?/, "."),
          String(language).toLowerCase(),
        ]),
      );
    } else if (key === "maxFileSize") {
      if (typeof value !== "number" || !Number.isInteger(value) || value < 1) {
        throw invalid('"maxFileSize" must be a number of bytes; write it like 1048576');
      }
      settings.maxFileSize = value;
    } else if (key !== "$schema") {
      throw invalid(
        `"${key}" is not a setting; remove it, or use include, exclude, extensions, maxFileSize or entryPoints`,
      );
    }
  }
  return settings;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isFilled(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}
