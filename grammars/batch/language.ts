import type { Language } from "../../src/extract/language.ts";
import { linking } from "../bash/imports.ts";
import { scan } from "./scan.ts";

export const batch: Language = { name: "batch", extensions: [".bat", ".cmd"], linking, scan };
