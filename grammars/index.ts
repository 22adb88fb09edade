/** Every language, each defined in the folder of its name. */
import type { Language } from "../src/extract/language.ts";
import { bash } from "./bash/language.ts";
import { batch } from "./batch/language.ts";
import { c } from "./c/language.ts";
import { clojure } from "./clojure/language.ts";
import { cpp } from "./cpp/language.ts";
import { csharp } from "./csharp/language.ts";
import { css } from "./css/language.ts";
import { csv } from "./csv/language.ts";
import { dart } from "./dart/language.ts";
import { dockerfile } from "./dockerfile/language.ts";
import { elixir } from "./elixir/language.ts";
import { erlang } from "./erlang/language.ts";
import { fish } from "./fish/language.ts";
import { go } from "./go/language.ts";
import { graphql } from "./graphql/language.ts";
import { groovy } from "./groovy/language.ts";
import { haskell } from "./haskell/language.ts";
import { hcl } from "./hcl/language.ts";
import { html } from "./html/language.ts";
import { ini } from "./ini/language.ts";
import { java } from "./java/language.ts";
import { javascript } from "./javascript/language.ts";
import { json } from "./json/language.ts";
import { julia } from "./julia/language.ts";
import { kotlin } from "./kotlin/language.ts";
import { less } from "./less/language.ts";
import { lua } from "./lua/language.ts";
import { make } from "./make/language.ts";
import { markdown } from "./markdown/language.ts";
import { nix } from "./nix/language.ts";
import { objc } from "./objc/language.ts";
import { ocaml } from "./ocaml/language.ts";
import { perl } from "./perl/language.ts";
import { php } from "./php/language.ts";
import { powershell } from "./powershell/language.ts";
import { proto } from "./proto/language.ts";
import { python } from "./python/language.ts";
import { r } from "./r/language.ts";
import { ruby } from "./ruby/language.ts";
import { rust } from "./rust/language.ts";
import { sass } from "./sass/language.ts";
import { scala } from "./scala/language.ts";
import { scss } from "./scss/language.ts";
import { solidity } from "./solidity/language.ts";
import { sql } from "./sql/language.ts";
import { sqlite } from "./sqlite/language.ts";
import { svelte } from "./svelte/language.ts";
import { swift } from "./swift/language.ts";
import { toml } from "./toml/language.ts";
import { typescript } from "./typescript/language.ts";
import { vue } from "./vue/language.ts";
import { xml } from "./xml/language.ts";
import { yaml } from "./yaml/language.ts";
import { zig } from "./zig/language.ts";

export const languages: readonly Language[] = [
  bash,
  batch,
  c,
  clojure,
  cpp,
  csharp,
  css,
  csv,
  dart,
  dockerfile,
  elixir,
  erlang,
  fish,
  go,
  graphql,
  groovy,
  haskell,
  hcl,
  html,
  ini,
  java,
  javascript,
  json,
  julia,
  kotlin,
  less,
  lua,
  make,
  markdown,
  nix,
  objc,
  ocaml,
  perl,
  php,
  powershell,
  proto,
  python,
  r,
  ruby,
  rust,
  sass,
  scala,
  scss,
  solidity,
  sql,
  sqlite,
  svelte,
  swift,
  toml,
  typescript,
  vue,
  xml,
  yaml,
  zig,
];
