/** The rules for moving a file, by language. They are apart from the other registries, which every command loads. */
import { componentMoving, moving as javascript } from "../../grammars/javascript/moving.ts";
import { moving as python } from "../../grammars/python/moving.ts";
import { moving as vue } from "../../grammars/vue/moving.ts";
import type { Moving } from "../facts/moving.ts";
import { languageNamed } from "./detect.ts";

const BY_LANGUAGE: Readonly<Record<string, Moving>> = {
  astro: componentMoving,
  python,
  svelte: componentMoving,
  vue,
  html: {},
};

const BY_FAMILY: Readonly<Record<string, Moving>> = { javascript };

/** Without rules, every import is taken for a path. */
export function movingOf(language: string): Moving {
  return BY_LANGUAGE[language] ?? BY_FAMILY[languageNamed(language)?.linking?.family ?? ""] ?? {};
}
