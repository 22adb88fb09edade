/** What a new name means for Python. */
import type { Token } from "../../src/facts/facts.ts";
import type { Naming } from "../../src/facts/naming.ts";

export const naming: Naming = {
  keywords: `False None True and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda nonlocal not or pass raise return try while with yield`,
  whyUnfit: ({ name: old, parent }, name) =>
    parent >= 0 && name.startsWith("__") !== old.startsWith("__")
      ? "two leading underscores hide a member from other classes"
      : undefined,
  protocol: /\b__\w+__\(/,
  inherited:
    /\bdef (setUp\w*|tearDown\w*|run|default|emit|format|dispatch|do_[A-Z]+|visit_\w+|clean(_\w+)?|validate_\w+)\(/,
  override: /@(\w+\.)?override\b/,
  isDuckTyped: true,
  namedArgument: /^keyword_argument$/,
  repeatsOwn: ({ nodes }, text) =>
    nodes[1]?.type === "global_statement" ||
    (nodes[0]?.type === "string_content" &&
      nodes.some(({ type, start }) => /assignment$|^call$/.test(type) && text.startsWith("__all__", start))),
  declares: ({ nodes }) => (nodes[1]?.type === "global_statement" ? { sigil: "", isUse: isVariable } : undefined),
  // Django's look-ups and reverse relations.
  forms(name, { symbol: { kind, signature } }) {
    if (kind === "class") return /Model\b/.test(signature) ? [{ text: `${name.toLowerCase()}_set` }] : [];
    if (kind !== "field" || !/(Field|ForeignKey)\(/.test(signature)) return [];
    return [
      { text: name, after: /^__[a-z]/ },
      { text: name, before: /[a-z\d]__$/, after: /^(__|\W)/ },
      { text: `get_${name}_display` },
      ...(/ForeignKey|OneToOne/.test(signature) ? [{ text: `${name}_id` }] : []),
    ];
  },
  isExposed: ({ symbol: { kind }, head, ownerHead }) =>
    kind === "class"
      ? /\b(models|db)\.Model\b/.test(head)
      : kind !== "method" && !/^(self\.|_)/.test(head) && DATA.test(`${ownerHead} ${head}`) && ownerHead !== "",
};

const DATA =
  /^@[\w.]*(dataclass|define)|(Model|Enum|Choices|TypedDict|Schema|Serializer|Form|Settings)\b|(Field|[cC]olumn|ForeignKey)\(/;

function isVariable({ nodes: [own, around] }: Token): boolean {
  return (
    own?.type === "identifier" &&
    own.field !== "attribute" &&
    !(own.field === "name" && around?.type === "keyword_argument")
  );
}
