/** Hides from the parser the valid syntax that the grammars reject, moving no offset. */

/** Contextual keywords, where each can only be a name. */
const AS_NAME = new RegExp(
  [
    // As keywords, these stand before a name on the same line.
    /\b(?:using|abstract|accessor)\b(?![ \t]+(?!(?:as|in|of|instanceof|satisfies)\s)[\p{L}\d_$#["'])/u,
    // The label of a tuple's element, or a parameter in a function's type.
    /\b(?:any|boolean|infer|keyof|never|number|object|readonly|string|symbol|undefined|unique|unknown)(?=\??:|(?<=\(\w+)\) =>)/u,
    /\b(?:as|satisfies)\b(?<=\b(?:let|var) \w+)/u,
    // After a line without a semicolon, a name that starts with `in` is taken for the operator.
    /\bin(?=[\d_$]|\??:)(?<=\n[ \t]*in)/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

export function respell(text: string): string {
  return (
    text
      .replace(AS_NAME, (word) => `_${word.slice(1)}`)
      .replace(/\bimport (?:defer(?= +\*)|source(?= +[\w$]+ +from\b))/g, (words) => "import".padEnd(words.length))
      .replace(/\bimport\.(?:defer|source)(?=\()/g, (words) => "import".padEnd(words.length))
      .replace(/\baccessor(?= +[\p{L}_$#["'])(?<=^[ \t]*(?:(?:@\S+|static) +)*accessor)/gmu, "        ")
      .replace(/\b(?:await )?using(?= +[\w$]+ +of\b|\s+[\w$]+ *:)/g, (words) => "const".padEnd(words.length))
      // The rules read the module's name from the text of this stand-in for a name.
      .replace(/\bimport\(["'][^"'\n]*["']\)(?<=[<,]\s*typeof import\(.{1,200})/g, (call) => "_".repeat(call.length))
      // There a generic call signature is taken for the type arguments of the line above.
      .replace(/[ \t](?=<(?:const )?[A-Z]\w*(?: extends | =|,|>\())(?<=\n[ \t]+)(?<!(?:[=(,:;?&|]|=>)\s+)/g, ";")
      // In JSX, an `&` that starts no entity. As an operator, `|` is valid wherever it is.
      .replace(/(?<!&)&(?!&|#?\w+;)/g, "|")
      .replace(/&&(?=[^<>{}()\n]{0,200}<\/)/g, "||")
  );
}
