import type { Strictness } from "../../src/facts/strictness.ts";

const DUTIES =
  "Display:fmt Debug:fmt Clone:clone Default:default Drop:drop Hash:hash PartialEq:eq PartialOrd:partial_cmp Ord:cmp From:from TryFrom:try_from FromStr:from_str AsRef:as_ref AsMut:as_mut Borrow:borrow Deref:deref DerefMut:deref_mut Iterator:next IntoIterator:into_iter FromIterator:from_iter Extend:extend Index:index Future:poll Serialize:serialize Deserialize:deserialize";

export const closed: Strictness = {
  typed: /./,
  arity: /./,
  contracts: true,
  boundNames: true,
  // A module's private items are seen by the modules inside it, which for a crate's root are its neighbours.
  seesPrivate: (from, path) =>
    from.startsWith(
      path.replace(/(?:(?<=^|\/)(?:lib|main|mod|build)|(?<=(?:^|\/)(?:tests|bin|examples|benches)\/)[^/]+)?\.rs$/, ""),
    ),
  types: true,
  modules: /\.rs$/,
  supplied:
    /^(clone\w*|default|fmt|eq|ne|[lg][te]|(partial_)?cmp|min|max|clamp|hash\w*|(try_)?(from|into)|to_(string|owned)|borrow(_mut)?|as_(ref|mut)|type_id|drop|(de)?serialize\w*|await|self|Self)$/,
  finite: /(^|[.:])(Display|Debug|Default|Clone|Copy|Drop|(Try)?From|(Partial)?(Eq|Ord)|Hash)$/,
  platform: /^(std|core|alloc)\b/,
  inertAnnotations:
    /^(Debug|Default|Clone|Copy|(Partial)?(Eq|Ord)|Hash|Serialize|Deserialize|serde|allow|warn|deny|expect|cfg|doc|repr|inline|test|must_use|non_exhaustive|deprecated)$/,
  macros:
    /^[ \t]{0,4}(?!(e?print|write)(ln)?!|(debug_)?assert|panic!|todo!|unreachable!|format!|vec!|matches!)(\w+::)*\w+!/m,
  ownImport: /^(pub\S* )?mod |\binclude(_str|_bytes)?!\("/,
  // A tuple's fields are numbered.
  impliedConstructor: ([own]) => {
    const fields = own!.members.filter(({ name }) => /^\d/.test(name));
    return fields.length > 0 ? fields.map(() => ({ name: "", flags: 0 })) : undefined;
  },
  duties: new Map(DUTIES.split(" ").map((pair) => pair.split(":") as [string, string])),
};
