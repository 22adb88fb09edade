/** Every language, each defined in the folder of its name. */
import type { Language } from "../src/extract/language.ts";
import { go } from "./go/language.ts";
import { java } from "./java/language.ts";
import { javascript } from "./javascript/language.ts";
import { python } from "./python/language.ts";
import { typescript } from "./typescript/language.ts";

export const languages: readonly Language[] = [go, java, javascript, python, typescript];
