/** What a new name means for C, C++ and Objective-C. They share headers, so the keywords of C++ hold for all. */
import type { Token } from "../../src/facts/facts.ts";
import type { Naming } from "../../src/facts/naming.ts";

export const naming: Naming = {
  keywords: `alignas alignof asm auto bool break case catch char class const constexpr continue decltype default delete do
    double else enum explicit export extern false float for friend goto if inline int long mutable namespace new noexcept
    nullptr operator private protected public register restrict return short signed sizeof static struct switch template
    this throw true try typedef typeid typename union unsigned using virtual void volatile while`,
  protocol: /^(int|void) w?main\(/,
  repeatsOwn: (token, text) => isPrototype(token) || isInCondition(token, text),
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

function isInCondition({ start }: Token, text: string): boolean {
  return /^\s*#\s*((el)?if(n?def)?|undef)\b(?!.*\/[/*])/.test(text.slice(text.lastIndexOf("\n", start) + 1, start));
}
