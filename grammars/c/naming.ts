/** What a new name means for C, C++ and Objective-C. They share headers, so the keywords of C++ hold for all. */
import type { Token } from "../../src/facts/facts.ts";
import type { Naming } from "../../src/facts/naming.ts";

export const naming: Naming = {
  keywords: `alignas alignof asm auto bool break case catch char class const constexpr continue decltype default delete do
    double else enum explicit export extern false float for friend goto if inline int long mutable namespace new noexcept
    nullptr operator private protected public register restrict return short signed sizeof static struct switch template
    this throw true try typedef typeid typename union unsigned using virtual void volatile while`,
  protocol: /^(int|void) w?main\(/,
  repeatsOwn: (token, text) => isPrototype(token) || isOuterType(token) || isInCondition(token, text),
  override: /\b(override|final)\b/,
  forms: (name, { symbol }) => (symbol.kind === "macro" ? [{ text: name, before: /(?<!\w)[-/][DU]$/ }] : []),
  isExposed: ({ symbol }) => symbol.kind === "method" && /^(c?r?(begin|end)|(un|try_)?lock|what)$/.test(symbol.name),
};

/** One that no header shares has no symbol. */
function isPrototype({ nodes }: Token): boolean {
  return (
    nodes[0]?.type === "identifier" &&
    nodes[1]?.type === "function_declarator" &&
    nodes.find(({ type }) => !/declarator$|^identifier$/.test(type))?.type === "declaration"
  );
}

/** `struct Job;`, and the first part of a qualified name. Inside a namespace, either may be another type. */
function isOuterType({ nodes }: Token): boolean {
  const [own, around, outer] = nodes;
  if (!own || !around || nodes.some(({ type }) => type === "namespace_definition")) return false;
  if (own.type === "namespace_identifier") return own.field === "scope" && outer?.type !== "qualified_identifier";
  if (own.type !== "type_identifier") return false;
  const isBare = /^(struct|class|union)_specifier$/.test(around.type) && around.end === own.end;
  return around.type === "friend_declaration" || (isBare && /^(translation_unit|preproc_)/.test(outer?.type ?? ""));
}

function isInCondition({ start }: Token, text: string): boolean {
  return /^\s*#\s*((el)?if(n?def)?|undef)\b(?!.*\/[/*])/.test(text.slice(text.lastIndexOf("\n", start) + 1, start));
}
