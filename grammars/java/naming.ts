/** What a new name means for Java, Kotlin and Scala. Each may use the others' names, so Java's keywords hold for all. */
import type { Naming } from "../../src/facts/naming.ts";

export const naming: Naming = {
  name: /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u,
  keywords: `abstract assert boolean break byte case catch char class const continue default do double else enum extends
    false final finally float for goto if implements import instanceof int interface long native new null package
    private protected public return short static strictfp super switch synchronized this throw throws transient true try
    void volatile while _ constructor`,
  protocol:
    /\b(toString|hashCode|clone|finalize|readResolve|writeReplace)\(\)|\bequals\((final )?(@\w+ )?Object |\bstatic void main\(|^fun main\(|\b(read|write)Object\(|\b(operator|native|external) /,
  inherited: /\b(compareTo|compare|iterator|hasNext|next|close|run|call|flush|accept|apply|test|get(Message|Cause))\(/,
  override: /@Override\b|\boverride\b/,
  namedArgument: /^(value_argument|assignment_expression|element_value_pair)$/,
  stemFor: (name, path) => (/\.java$/i.test(path) ? name : undefined),
};
