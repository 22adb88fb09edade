/** What a new name means for C#. */
import type { Naming } from "../../src/facts/naming.ts";

export const naming: Naming = {
  keywords: `abstract as base bool break byte case catch char checked class const continue decimal default delegate do
    double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface
    internal is lock long namespace new null object operator out override params private protected public readonly ref
    return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong
    unchecked unsafe ushort using virtual void volatile while`,
  protocol: /\bstatic (async )?\S+ Main\(|\b(Deconstruct|Get(Async)?Enumerator|GetAwaiter)\(|\bextern /,
  inherited: /\b(Dispose(Async)?|CompareTo|Equals|MoveNext|Handle|Invoke(Async)?|Configure)\(/,
  override: /\boverride\b/,
  namedArgument: /^argument$/,
  forms(name, { symbol: { kind } }) {
    if (kind === "class")
      return [{ text: name.replace(/Attribute$/, ""), before: /\[(\w+: )?([^[\]\n]*, )?$/, follows: true }];
    return [];
  },
  isExposed: ({ symbol, head, owner, ownerHead }) =>
    owner?.kind === "enum" ||
    (symbol.kind === "field" &&
      (/\bpublic\b/.test(head) || /\brecord\b/.test(ownerHead)) &&
      !/\b(static|const|event)\b|\[(Json(Ignore|Property\w*\(")|NotMapped)/.test(head)),
};
