/** YAML: the keys of mappings and the items of sequences. It follows indentation, so templates that no parser accepts work too. */
import type { Language } from "../../src/extract/language.ts";
import { keyFacts } from "../../src/extract/scanning/keys.ts";
import { YamlReader } from "./reader.ts";

export const yaml: Language = {
  name: "yaml",
  commentLine: /^\s*#/,
  extensions: [".yaml", ".yml", ".cff"],
  filenames: /^\.(clang-format|clang-tidy|clangd|yamllint|gemrc)$|\.ya?ml\.(dist|example|sample|j2|tpl)$/,
  data: true,
  keyed: true,
  scan: (lines, path, whole) => keyFacts(lines, path, new YamlReader(lines.text, whole).read(), whole),
};
