/** What Svelte adds to a script: stores, runes and reactive declarations. */
import type { Rules } from "../../src/extract/language.ts";
import { local, withoutLiteral } from "../../src/facts/expr.ts";
import { Space, UNKNOWN } from "../../src/facts/facts.ts";
import { expressions } from "../javascript/expressions.ts";
import { destructure, unwrap } from "../javascript/functions.ts";
import { declareProps, listed, propsTakenFrom } from "../javascript/props.ts";
import { marked, namedAt } from "../typescript/markup-rules.ts";

const RUNES = /^\$(state|derived|effect|props|bindable|inspect|host)$/;

export const rules: Rules = {
  with_statement: marked(),

  program: (node, x) => {
    x.visitChildren(node);
    const exported = node
      .filter("export_statement")
      .flatMap(({ first }) => (first?.has("let") ? first.filter("variable_declarator") : []));
    const taken = listed(exported.map((item) => [item.first!.text, !item.get("value")]));
    declareProps(node, x).push(propsTakenFrom(/^\$props\(/, node, x) ?? taken);
    // `$: name = value` declares the name, unless something else does.
    for (const statement of node.filter("labeled_statement")) {
      const assignment = statement.first?.text === "$" ? unwrap(statement.last?.first) : undefined;
      const target = assignment?.type === "assignment_expression" ? assignment.first : undefined;
      if (target?.type !== "identifier" || target.text[0] === "$" || x.fileScope.own(target.text)) continue;
      destructure(target, UNKNOWN, x, { kind: "variable", space: Space.value }, statement);
    }
    // `$name` reads the store `name`, and is not the store itself.
    x.later(() => {
      for (const site of x.code.sites.slice()) {
        const { op, name } = namedAt(site);
        const store = op === "name" && name[0] === "$" && !RUNES.test(name) && x.fileScope.own(name.slice(1));
        if (store) x.code.sites.push({ ...site, expr: Object.assign(local(store), { name: store.name }), role: "use" });
      }
      x.code.sites.sort((a, b) => a.line - b.line);
    });
  },

  call_expression: (node, x, expected) => {
    const call = expressions.call_expression!(node, x, expected);
    const isTransparent = call?.op === "call" && /^\$(state|derived)$/.test(call.of!.name);
    return isTransparent ? call.args[0] && withoutLiteral(call.args[0]) : call;
  },
};
