/** Each family's rules for names. Only a rename loads them. */
import { naming as bash } from "../../grammars/bash/naming.ts";
import { naming as c } from "../../grammars/c/naming.ts";
import { naming as csharp } from "../../grammars/csharp/naming.ts";
import { naming as dart } from "../../grammars/dart/naming.ts";
import { naming as elixir } from "../../grammars/elixir/naming.ts";
import { naming as go } from "../../grammars/go/naming.ts";
import { naming as java } from "../../grammars/java/naming.ts";
import { naming as javascript } from "../../grammars/javascript/naming.ts";
import { naming as lua } from "../../grammars/lua/naming.ts";
import { naming as php } from "../../grammars/php/naming.ts";
import { naming as python } from "../../grammars/python/naming.ts";
import { naming as ruby } from "../../grammars/ruby/naming.ts";
import { naming as rust } from "../../grammars/rust/naming.ts";
import { naming as swift } from "../../grammars/swift/naming.ts";
import type { Naming } from "../facts/naming.ts";
import { languageNamed } from "./detect.ts";

const BY_FAMILY: Record<string, Naming> = {
  c,
  dart,
  dotnet: csharp,
  elixir,
  go,
  javascript,
  jvm: java,
  lua,
  php,
  python,
  ruby,
  rust,
  shell: bash,
  swift,
};

/** Undefined for a language without call edges. */
export function namingOf(language: string): Naming | undefined {
  const linking = languageNamed(language)?.linking;
  return linking && linking.calls !== false ? namingOfFamily(linking.family) : undefined;
}

export function namingOfFamily(family: string): Naming | undefined {
  return BY_FAMILY[family];
}
