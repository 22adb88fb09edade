/** What a new name means for Java, Kotlin and Scala. Each may use the others' names, so Java's keywords hold for all. */
import { capitalized, uncapitalized } from "../../src/base/cases.ts";
import { inQueries, type Naming } from "../../src/facts/naming.ts";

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
  forms(name, { symbol: { kind, name: old }, path, text: home }) {
    // An entity may give itself another name for queries.
    if (kind === "class") return /@Entity\(\s*name\b/.test(home) ? [] : inQueries(name, home);
    if (kind === "field") {
      // Kotlin's accessors, and those that an annotation writes.
      const mayBeIn = (path: string) => /\.(java|kt|groovy|scala)$/i.test(path);
      const isWritten = (verb: string): boolean =>
        !/\.java$/i.test(path) ||
        (home.includes("lombok") &&
          !new RegExp(`[\\w>\\]] +(?<!return +)${verb}${capitalized(old).replaceAll("$", "\\$")} *\\(`).test(home));
      return ["get", "set", "is"].filter(isWritten).map((verb) => ({
        text: verb + capitalized(name),
        before: /(\.|::)$/,
        mayBeIn,
        follows: true,
      }));
    }
    if (kind !== "method" || !ACCESSOR.test(old)) return [];
    const text = ACCESSOR.test(name) ? uncapitalized(name.replace(ACCESSOR, "")) : "";
    return [
      {
        text,
        before: /[\w)?]\.$|[$#*]\{$|property="$/,
        after: /^(?![\w(])/,
        mayBeIn: (path) => SEES_PROPERTIES.test(path),
        follows: true,
      },
    ];
  },
  isExposed({ symbol: { kind, name }, head, owner, ownerHead }) {
    if (owner?.kind === "enum" && kind === "constant") return true;
    // `@Tag("a")` gives it without its name.
    if (name === "value" && /@interface\b/.test(ownerHead)) return true;
    if (kind !== "field" || /\b(static|transient|lateinit)\b|@(Autowired|Inject|Mock\w*|Value)\b/.test(head))
      return false;
    return /\b(record|data class|case class)\b/.test(ownerHead) || !/\b(final|val)\b/.test(head);
  },
  isUniform: (path) => /\.(scala|sc)$/i.test(path),
};

const ACCESSOR = /^(get|set|is)(?=\p{Lu})/u;
/** Templates and the platform's other languages read `getTitle()` as `title`. */
const SEES_PROPERTIES = /\.(kts?|groovy|html|jspx?|ftlh?|vm|xhtml|xml|mustache)$/i;
