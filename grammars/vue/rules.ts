/** What the names in a template mean: the bindings of `<script setup>`, else the members of the component's instance. */
import type { Extractor } from "../../src/extract/extractor.ts";
import type { Rule, Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";
import { instanceOf, local, memberOf, registered, typeOf } from "../../src/facts/expr.ts";
import { type Declaration, Expr, Flag, PROPS, Space } from "../../src/facts/facts.ts";
import {
  declareListed,
  fileComponent,
  INSTANCE,
  lazyComponent,
  OWN_TAGS,
  propsIn,
  TAGS,
  tagName,
} from "../javascript/components.ts";
import { expressions } from "../javascript/expressions.ts";
import { listed } from "../javascript/props.ts";
import { marked, namedAt, sitesInMarkup } from "../typescript/markup-rules.ts";

/** The style of the import that a tag implies. */
export const AUTO_IMPORT = "tag";

const withSetup = new WeakSet<Extractor>();

const camelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

/** A rule for a word of the markup, which the glue has put in quotes. */
function word(read: (written: string, at: Node, x: Extractor) => void): Rule {
  return ({ first }, x) => first && read(first.text.slice(1, -1), first, x);
}

export const rules: Rules = {
  program: (node, x) => {
    const { instance } = fileComponent(node, x);
    x.visitChildren(node);
    x.later(() => {
      // A component may be written as a class.
      const exported = x.code.declarations.find(({ name, container }) => name === "default" && !container)?.type;
      const [type] = exported?.declarations ?? [];
      if (type?.form === "class" && !type.is(Flag.object)) instance.bases = [local(type), ...instance.bases];
      for (const site of sitesInMarkup(x)) {
        const expr = namedAt(site);
        const isHidden =
          expr.op === "local" && !withSetup.has(x) && expr.declarations.includes(x.fileScope.own(expr.name)!);
        if ((expr.op === "name" || isHidden) && expr.space !== Space.type) {
          Object.assign(expr, memberElse(instance, expr.name, new Expr("name", undefined, expr.name, expr.space)));
        }
      }
    });
  },

  with_statement: marked({
    $setup: (_, x) => void withSetup.add(x),
    $options: word((source, at, x) => {
      const options = memberOf(x.import(undefined, source), "default", Space.any);
      const { instance, tags, props } = fileComponent(at, x);
      props.push(memberOf(options, PROPS, Space.any));
      instance.bases = [...instance.bases, typeOf(memberOf(options, INSTANCE))];
      tags.bases = [...tags.bases, typeOf(memberOf(options, OWN_TAGS))];
    }),
    $same: word((written, at, x) => x.site(x.lookup(camelCase(written), at.start), at)),
    $ref: word((written, at, x) =>
      x.later(() => {
        const binding = setupBinding([written], x);
        if (binding) x.site(binding, at);
      }),
    ),
    $tag: word((written, at, x) => x.later(() => useTag(written, at, x))),
  }),

  call_expression: (node, x, expected) => {
    const call = expressions.call_expression!(node, x, expected);
    if (call?.op !== "call") return call;
    const callee = call.of!.op === "apply" ? call.of!.of! : call.of!;
    if (/^(withDefaults|reactive|toRefs)$/.test(callee.name)) return call.args[0];
    if (callee.name === "defineModel")
      fileComponent(node, x).props.push(listed([[call.args[0]?.op === "text" ? call.args[0].name : "modelValue"]]));
    if (callee.name !== "defineProps") return call;
    const { instance, props } = fileComponent(node, x);
    const [type] = call.of!.args;
    props.push(type ?? propsIn(node.get("arguments")?.first));
    if (type) instance.bases = [type, ...instance.bases];
    declareListed(node.get("arguments")?.first, x, instance);
    return type ? instanceOf(type) : local(instance);
  },
};

function memberElse(holder: Declaration, name: string, otherwise: Expr): Expr {
  const expr = new Expr("implicit", otherwise, name, Space.value);
  expr.declarations = [holder];
  return expr;
}

function setupBinding(names: string[], x: Extractor): Expr | undefined {
  const bindings = withSetup.has(x) ? names.map((name) => x.fileScope.own(name)) : [];
  const binding = bindings.find((found) => found && found.space & Space.value);
  return binding && Object.assign(local(binding), { name: binding.name });
}

const ownTags = new WeakMap<Extractor, Map<string, Declaration>>();
const impliedImports = new WeakMap<Extractor, Map<string, Expr>>();

function useTag(written: string, at: Node, x: Extractor): void {
  const name = tagName(written);
  const { tags } = fileComponent(at, x);
  if (!ownTags.has(x)) {
    const own = x.code.declarations.filter(({ container }) => container === tags);
    ownTags.set(x, new Map(own.map((alias) => [alias.name, alias])));
    impliedImports.set(x, new Map());
  }
  const alias = ownTags.get(x)!.get(name);
  const binding = setupBinding([written, camelCase(written), name], x);
  if (binding) {
    x.site(binding, at);
    const loaded = lazyComponent(binding);
    if (loaded) x.site(loaded, at);
  } else if (alias) x.site(Object.assign(local(alias), { name }), at);
  else {
    const implied = impliedImports.get(x)!;
    if (!implied.has(name)) {
      const byFile = memberOf(x.import(undefined, name, { style: AUTO_IMPORT }), "default", Space.any);
      implied.set(name, memberElse(tags, name, Object.assign(registered(TAGS, name), { of: byFile })));
    }
    x.site(implied.get(name)!, at);
  }
}
