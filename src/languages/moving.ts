/** The rules for moving a file. They are apart from the other registries, which every command loads. */
import { moving as shell } from "../../grammars/bash/moving.ts";
import { moving as c } from "../../grammars/c/moving.ts";
import { moving as css } from "../../grammars/css/moving.ts";
import { moving as dart } from "../../grammars/dart/moving.ts";
import { moving as go } from "../../grammars/go/moving.ts";
import { moving as html, templateMoving } from "../../grammars/html/moving.ts";
import { moving as jvm } from "../../grammars/java/moving.ts";
import { componentMoving, moving as javascript } from "../../grammars/javascript/moving.ts";
import { moving as lua } from "../../grammars/lua/moving.ts";
import { moving as php } from "../../grammars/php/moving.ts";
import { moving as python } from "../../grammars/python/moving.ts";
import { moving as ruby } from "../../grammars/ruby/moving.ts";
import { moving as rust } from "../../grammars/rust/moving.ts";
import { moving as vue } from "../../grammars/vue/moving.ts";
import type { Moving } from "../facts/moving.ts";
import { languageNamed } from "./detect.ts";

const TEMPLATES = ["blade", "erb", "gotemplate", "haml", "jinja", "razor", "slim", "twig"];

const BY_LANGUAGE: Readonly<Record<string, Moving>> = {
  astro: componentMoving,
  html,
  svelte: componentMoving,
  vue,
  ...Object.fromEntries(TEMPLATES.map((name) => [name, templateMoving])),
};

/** Imports name modules wherever their files are. */
const BY_DECLARATION: Moving = { isPath: ({ style }) => style === "file" };

function namedByPath(modules: RegExp): Moving {
  const reason = "its path is its module's name, which the code spells out; move it by hand";
  return { refusal: ({ from }) => (modules.test(from) ? reason : undefined) };
}

const BY_FAMILY: Readonly<Record<string, Moving>> = {
  c,
  clojure: namedByPath(/\.clj[cs]?$/i),
  css,
  dart,
  dotnet: BY_DECLARATION,
  elixir: BY_DECLARATION,
  erlang: namedByPath(/\.erl$/i),
  go,
  haskell: namedByPath(/./),
  javascript,
  jvm,
  lua,
  ocaml: namedByPath(/./),
  perl: namedByPath(/\.pm$/i),
  php,
  python,
  ruby,
  rust,
  shell,
  swift: BY_DECLARATION,
};

/** Without rules, every import is taken for a path. */
export function movingOf(language: string): Moving {
  return BY_LANGUAGE[language] ?? BY_FAMILY[languageNamed(language)?.linking?.family ?? ""] ?? {};
}
