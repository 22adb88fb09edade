/** What `ns`, `require`, `use`, `import` and `load` bring in. */
import type { Extractor } from "../../src/extract/extractor.ts";
import type { Node } from "../../src/extract/node.ts";
import { itemsOf, nameOf, stringOf } from "./forms.ts";

/** Reads one clause, such as `(:require ...)`, or the call of the same name. */
export function clause(form: Node, x: Extractor): void {
  const [head, ...specs] = itemsOf(form);
  const verb = head?.get("name")?.text ?? "";
  for (const written of specs) {
    const isQuoted = written.type === "quoting_lit";
    const spec = isQuoted ? written.get("value") : written;
    if (!spec) continue;
    if (verb === "import") classes(spec, x);
    else if (/^load(-file)?$/.test(verb)) {
      const path = stringOf(spec);
      if (path) x.import(spec, path, { style: verb });
    } else if (/^(require|use)(-macros)?$/.test(verb) && (isQuoted || head?.type === "kwd_lit")) {
      library(spec, "", verb.endsWith("macros") ? "macros" : "", x);
    }
  }
}

function library(spec: Node, prefix: string, style: string, x: Extractor): void {
  const [first, ...rest] = /^(vec|list)_lit$/.test(spec.type) ? itemsOf(spec) : [spec];
  const [name, script] = [nameOf(first), stringOf(first)];
  if (script) x.import(spec, script, { style: "script" });
  else if (name && rest[0] && rest[0].type !== "kwd_lit") {
    for (const inner of rest) library(inner, `${prefix}${name}.`, style, x);
  } else if (name) x.import(spec, prefix + name, { style });
}

function classes(spec: Node, x: Extractor): void {
  const [first, ...names] = (spec.type === "sym_lit" ? [spec] : itemsOf(spec)).map(nameOf);
  if (!first) return;
  for (const name of names.length > 0 ? names.map((name) => `${first}.${name}`) : [first]) {
    x.import(spec, name, { style: "class" });
  }
}
