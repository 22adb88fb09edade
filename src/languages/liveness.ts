/** The rules for unused code, by family of languages. They are apart from the other registries, which every command loads. */
import { liveness as bash } from "../../grammars/bash/liveness.ts";
import { liveness as c } from "../../grammars/c/liveness.ts";
import { liveness as csharp } from "../../grammars/csharp/liveness.ts";
import { liveness as dart } from "../../grammars/dart/liveness.ts";
import { liveness as elixir } from "../../grammars/elixir/liveness.ts";
import { liveness as go } from "../../grammars/go/liveness.ts";
import { liveness as java } from "../../grammars/java/liveness.ts";
import { liveness as javascript } from "../../grammars/javascript/liveness.ts";
import { liveness as lua } from "../../grammars/lua/liveness.ts";
import { liveness as php } from "../../grammars/php/liveness.ts";
import { liveness as python } from "../../grammars/python/liveness.ts";
import { liveness as ruby } from "../../grammars/ruby/liveness.ts";
import { liveness as rust } from "../../grammars/rust/liveness.ts";
import { liveness as swift } from "../../grammars/swift/liveness.ts";
import type { Conventions, Liveness } from "../facts/liveness.ts";
import { conventions as angular } from "../frameworks/angular/liveness.ts";
import { conventions as django } from "../frameworks/django/liveness.ts";
import { conventions as fastapi } from "../frameworks/fastapi/liveness.ts";
import { conventions as laravel } from "../frameworks/laravel/liveness.ts";
import { conventions as mybatis } from "../frameworks/mybatis/liveness.ts";
import { conventions as nextjs } from "../frameworks/nextjs/liveness.ts";
import { conventions as nuxt } from "../frameworks/nuxt/liveness.ts";
import { conventions as rails } from "../frameworks/rails/liveness.ts";
import { conventions as spring } from "../frameworks/spring/liveness.ts";
import { conventions as sveltekit } from "../frameworks/sveltekit/liveness.ts";
import { conventions as symfony } from "../frameworks/symfony/liveness.ts";
import { languageNamed } from "./detect.ts";

const BY_FAMILY: Record<string, [Liveness, ...Conventions[]]> = {
  c: [c],
  dart: [dart],
  dotnet: [csharp],
  elixir: [elixir],
  go: [go],
  javascript: [javascript, angular, nextjs, nuxt, sveltekit],
  jvm: [java, mybatis, spring],
  lua: [lua],
  php: [php, laravel, symfony],
  python: [python, django, fastapi],
  ruby: [ruby, rails],
  rust: [rust],
  shell: [bash],
  swift: [swift],
};

const PATTERNS = [
  "entryFiles",
  "keptFiles",
  "entryNames",
  "hooks",
  "starters",
  "inertAnnotations",
  "typeAnnotations",
  "macro",
] as const;

/** A framework's conventions hold for its whole family: where it is not in use, they only keep a little more. */
function merged(parts: [Liveness, ...Conventions[]]): Liveness {
  const all: Liveness = {
    ...parts[0],
    bases: parts.flatMap(({ bases = [] }) => bases),
    spellings: (symbol) => parts.flatMap((part) => part.spellings?.(symbol) ?? []),
  };
  for (const key of PATTERNS) {
    const sources = parts.flatMap((part) => part[key]?.source ?? []);
    if (sources.length > 0) all[key] = new RegExp(sources.join("|"));
  }
  return all;
}

export const livenessByFamily: ReadonlyMap<string, Liveness> = new Map(
  Object.entries(BY_FAMILY).map(([family, parts]) => [family, merged(parts)]),
);

/** Undefined for a language without call edges. */
export function livenessOf(language: string): Liveness | undefined {
  const linking = languageNamed(language)?.linking;
  return linking && linking.calls !== false ? livenessByFamily.get(linking.family) : undefined;
}
