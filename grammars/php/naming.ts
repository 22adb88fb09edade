/** What a new name means for PHP. Its members may be called anything. */
import { snake, uncapitalized } from "../../src/base/cases.ts";
import { Lines } from "../../src/base/lines.ts";
import { type Form, inQueries, type Naming } from "../../src/facts/naming.ts";

const RESERVED =
  /^(abstract|and|array|as|break|callable|case|catch|class|clone|const|continue|declare|default|do|echo|else(if)?|empty|end\w+|enum|eval|exit|extends|final(ly)?|fn|for(each)?|function|global|goto|if|implements|include|instanceof|interface|isset|list|match|namespace|new|null|or|parent|print|private|protected|public|readonly|require|return|self|static|switch|throw|trait|try|unset|use|var|while|xor|yield|true|false|int|float|bool|string|void|iterable|object|mixed|never)$/i;

export const naming: Naming = {
  keywords: "",
  whyUnfit: ({ kind }, name) =>
    kind !== "method" && kind !== "field" && RESERVED.test(name) ? "it is a keyword" : undefined,
  protocol: /\bfunction __\w+\(/,
  inherited:
    /\bfunction (jsonSerialize|getIterator|count|offset[A-Z]\w+|current|key|next|rewind|valid|handle|boot|register|rules|authorize|setUp|tearDown|up|down|execute|configure|toArray)\(/,
  override: /#\[\\?Override\]|@inheritdoc/i,
  isDuckTyped: true,
  namedArgument: /^argument$/,
  beforeDocumentedType:
    /@(\w+-)?(return|param|var|throws|property(-\w+)?|method( +static)?|extends|implements|use|mixin) +([^\s$]|(?<=[,:|]) )*$/,
  stemFor: (name) => name,
  declares: ({ nodes }) =>
    nodes[2]?.type === "property_promotion_parameter" && nodes[1]?.type === "variable_name"
      ? { sigil: "$", isUse: (other) => other.nodes[1]?.type === "variable_name" }
      : undefined,
  forms(name, { symbol: { kind, name: old, start, end }, text }) {
    if (kind === "class") return inQueries(name, text);
    if (kind !== "method") return [];
    if (RELATES.test(new Lines(text).slice(start, end))) return relationForms(name);
    const inner = (word: string, pattern: RegExp) => pattern.exec(word)?.[1] ?? "";
    const [scope, attribute, getter] = [/^scope([A-Z]\w*)$/, /^[gs]et(\w+)Attribute$/, /^(?:get|is|has)([A-Z]\w*)$/];
    if (scope.test(old))
      return [{ text: uncapitalized(inner(name, scope)), before: /(->|::)$/, after: /^\(/, follows: true }];
    if (attribute.test(old)) return [{ text: snake(inner(name, attribute)), before: /(->|['"])$/ }];
    if (!getter.test(old)) return [];
    return [{ text: uncapitalized(inner(name, getter)), before: /[\w)]\.$/, mayBeIn: (path) => /\.twig$/i.test(path) }];
  },
  isExposed: ({ symbol: { kind }, head, ownerHead }) =>
    kind === "class"
      ? /\bextends \S*(Model|Authenticatable|Pivot)\b|\bEntity\b/.test(head)
      : kind === "field" && !/\bstatic\b/.test(head) && (/\bpublic\b|^#\[/.test(head) || /\bEntity\b/.test(ownerHead)),
};

const RELATES =
  /\$this\s*->(has(One|Many)|belongsTo|morph(To|One|Many|edBy))\w*\(|\)\s*:\s*\S*\b(Has(One|Many)|BelongsTo|Morph)\w*/;
/** Inside the arguments of a method that takes relations, or a model's list of them, and after any that lead to it. */
const IN_RELATIONS =
  /((->|::)(with(out|Only|Count|Exists|Sum|Avg|Min|Max|WhereHas)?|load\w*|when(Loaded|Counted)|\w*([hH]as|[dD]oesntHave)(Morph)?|\w*[rR]elation(Loaded)?)\([^();]*|\$(with|withCount|touches) *=[^;]*)['"](\w+\.)*$/;

/** Eloquent gives a relation as a property, loads it by a string, and names its count after it. */
function relationForms(name: string): Form[] {
  return [
    { text: name, before: /->$/, after: /^(?![\w(])/ },
    { text: name, before: IN_RELATIONS, after: /^(['".:]| as )/ },
    { text: `${snake(name)}_count`, before: /(->|['"])$/ },
  ].map((form) => ({ ...form, mayBeIn: (path) => /\.php$/i.test(path), isLookedUp: true }));
}
