import type { Language } from "../../src/extract/language.ts";
import { linking } from "./imports.ts";
import { scanner } from "./scan.ts";

export const css: Language = { name: "css", extensions: [".css", ".pcss"], data: true, linking, scan: scanner("css") };
