/** Moving a style sheet, whose `url()` starts from its own folder. */
import type { Moving } from "../../src/facts/moving.ts";

export const moving: Moving = { unrecorded: /\burl\(\s*["']?(?<path>(?![#$@]|\w+:)[^\s"'()]+)["']?\s*\)/dg };
