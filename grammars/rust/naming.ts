/** What a new name means for Rust. */
import { asPair, type Naming, pairAround } from "../../src/facts/naming.ts";

export const naming: Naming = {
  keywords: `as async await break const continue crate dyn else enum extern false fn for if impl in let loop match mod
    move mut pub ref return self Self static struct super trait true type unsafe use where while abstract become box do
    final macro override priv try typeof unsized virtual yield _`,
  protocol: /^(pub )?(async )?fn main\(\)/,
  longhand(token) {
    const [own, around] = token.nodes;
    const isShort = own?.type === "shorthand_field_identifier" || around?.type === "shorthand_field_initializer";
    return isShort ? asPair(token) : undefined;
  },
  shorthand: (token, { text }) => pairAround(token, text, /^field_(initializer|pattern)$/),
  mayBeKey: ({ start, end, nodes }, text) =>
    nodes[1]?.type === "token_tree" &&
    text[nodes[1].start] === "{" &&
    /[{,]\s*$/.test(text.slice(nodes[1].start, start)) &&
    /^\s*[,}]/.test(text.slice(end, nodes[1].end)),
  isExposed: ({ symbol: { kind }, head, ownerHead }) =>
    /no_mangle/.test(head) ||
    (kind !== "method" && NAMED_BY_DERIVE.test(ownerHead) && !/\b(rename|long|skip)\s*=\s*"/.test(head)),
};

/** These make keys, columns and flags of the names of fields and variants. */
const NAMED_BY_DERIVE =
  /derive\([^)]*\b(Serialize|Deserialize|Parser|Args|Subcommand|ValueEnum|FromRow|Queryable|Insertable|Enum\w+|Display|\w+Str)\b/;
