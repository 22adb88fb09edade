import type { Language } from "../../src/extract/language.ts";
import { linking } from "../css/imports.ts";
import { scanner } from "../css/scan.ts";

export const sass: Language = { name: "sass", extensions: [".sass"], linking, scan: scanner("sass") };
