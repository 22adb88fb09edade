import type { Language } from "../../src/extract/language.ts";
import { linking } from "../css/imports.ts";
import { scanner } from "../css/scan.ts";

export const less: Language = { name: "less", extensions: [".less"], linking, scan: scanner("less") };
