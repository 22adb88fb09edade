/** Contextual keywords that the grammars refuse as names, and where each can only be a name. */

const AS_NAME = new RegExp(
  [
    // As keywords, these stand before a name on the same line.
    /\b(?:using|abstract|accessor)\b(?![ \t]+(?!(?:as|in|of|instanceof|satisfies)\s)[\p{L}\d_$#["'])/u,
    // The label of a tuple's element, or a parameter in a function's type.
    /\b(?:any|boolean|infer|keyof|never|number|object|readonly|string|symbol|undefined|unique|unknown)(?=\??:)/u,
    /\b(?:as|satisfies)\b(?<=\b(?:let|var) \w+)/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

export function respellKeywords(text: string): string {
  return text.replace(AS_NAME, (word) => `_${word.slice(1)}`);
}
