/** What a new name means for Dart. */
import type { Naming } from "../../src/facts/naming.ts";

export const naming: Naming = {
  name: /^[A-Za-z_$][\w$]*$/,
  keywords: `assert break case catch class const continue default do else enum extends false final finally for if in is new
    null rethrow return super switch this throw true try var void while with`,
  protocol: /\b(main|call|toString|toJson|noSuchMethod)\(|\bhashCode\b/,
  override: /@override\b/,
  namedArgument: /^(label|named_argument)$/,
  isExposed: ({ symbol, ownerHead }) => symbol.kind === "field" && /^@(Json|freezed|Mappable|Hive)/i.test(ownerHead),
  namesOwnField: ({ nodes }) => /^(constructor_param|super_formal_parameter)$/.test(nodes[1]?.type ?? ""),
};
