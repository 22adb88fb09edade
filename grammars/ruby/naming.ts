/** What a new name means for Ruby. */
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
  // The autoloader finds a constant by its file.
  stemFor: (name, path) =>
    /(^|\/)(app|lib)\//.test(path)
      ? name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase()
      : undefined,
};
