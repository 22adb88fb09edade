/** What a new name means for Ruby. */
import { snake } from "../../src/base/cases.ts";
import { asPair, type Naming, unlessSameCase } from "../../src/facts/naming.ts";

export const naming: Naming = {
  name: /^@{0,2}[\p{ID_Start}_]\p{ID_Continue}*[?!]?$/u,
  keywords: `alias and begin BEGIN break case class def defined? do else elsif end END ensure false for if in module next
    nil not or redo rescue retry return self super then true undef unless until when while yield`,
  whyUnfit(symbol, name) {
    if (/^@*/.exec(symbol.name)![0] !== /^@*/.exec(name)![0]) return "an @ says what kind of variable it is";
    if (symbol.kind === "method" || symbol.kind === "function") return undefined;
    return /[?!]$/.test(name) ? "only a method may end so" : unlessSameCase(symbol, name, "a capital makes a constant");
  },
  protocol:
    /^def (self\.)?(initialize\w*|method_missing|respond_to_missing\?|const_missing|included|extended|prepended|inherited|to_(s|str|a|ary|h|hash|proc|i|json)|inspect|hash|eql\?|each|coerce)(?![\w?!])/,
  inherited: /^def (perform|call|change|up|down|to_param|as_json|validate(_each)?)(?![\w?!])/,
  isDuckTyped: true,
  longhand: ({ start, end, nodes: [own, around] }) =>
    own?.type === "hash_key_symbol" && around?.end === end + 1 ? asPair({ start, end: end + 1 }) : undefined,
  repeatsOwn: ({ start, end }, text) =>
    /\b(class_name|source_type|factory .*\bclass): ["'](::)?$/.test(text.slice(Math.max(0, start - 80), start)) &&
    /["']/.test(text[end]!),
  conventionFor({ signature, qualified }) {
    if (/^(has_|belongs_to)/.test(signature))
      return "an association's name gives its class, so add `class_name:` to it";
    if (/Mailer\./.test(qualified)) return "a mailer's method gives its view, so move that to the new name";
    return /^class .*Record\b/.test(signature)
      ? "a model's name gives its table, associations and factory, so add `self.table_name`, `class_name:` and `class:`"
      : undefined;
  },
  // The autoloader finds a constant by its file.
  stemFor: (name, path) => (/(^|\/)(app|lib)\//.test(path) ? snake(name) : undefined),
  declares: ({ nodes: [own, , call] }, text) =>
    own?.type === "simple_symbol" && call?.type === "call" && text.startsWith("attr_", call.start)
      ? { sigil: "@", isUse: (other) => other.nodes[0]?.type === "instance_variable" }
      : undefined,
  forms(name, { symbol: { kind, signature, qualified } }) {
    if (kind === "class") {
      const one = snake(name);
      const before = /\b(has_\w+|belongs_to|factory)[ (]:$/;
      return [one, `${one}s`, `${one}es`, one.replace(/y$/, "ies")].map((text) => ({ text, before }));
    }
    if (signature.startsWith("belongs_to")) return [{ text: `${name}_id` }, { text: name, after: /^: / }];
    if (!signature.startsWith("attr_")) return [];
    // A subclass, or a module that counts on its host to set the variable.
    const owner = qualified.split(/\.|::/).at(-2) ?? "";
    const mayBeIn = (path: string, text: string) =>
      /\.rb$/i.test(path) &&
      (new RegExp(`(class|<|include|prepend) (\\w*::)*${owner}\\b`).test(text) || !/^\s*class /m.test(text));
    return [{ text: `@${name}`, mayBeIn }];
  },
  isExposed: ({ symbol: { kind }, head }) =>
    kind === "class" && /< (ApplicationRecord|ActiveRecord::Base|ApplicationJob)\b/.test(head),
};
