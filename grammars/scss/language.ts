import type { Language } from "../../src/extract/language.ts";
import { linking } from "../css/imports.ts";
import { scanner } from "../css/scan.ts";

export const scss: Language = { name: "scss", extensions: [".scss"], linking, scan: scanner("scss") };
