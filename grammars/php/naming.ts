/** What a new name means for PHP. Its members may be called anything. */
import type { Naming } from "../../src/facts/naming.ts";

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
  stemFor: (name) => name,
};
