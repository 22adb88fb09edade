/** Rust's items. An `impl` block is an extension of its type, and is no symbol itself. */

import type { Definition, Extractor } from "../../src/extract/extractor.ts";
import type { Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";
import { each, skip } from "../../src/extract/rules.ts";
import { applied, builtin, instanceOf, local } from "../../src/facts/expr.ts";
import { type Declaration, type Expr, Flag, Space, UNKNOWN } from "../../src/facts/facts.ts";
import { markConditional } from "./conditions.ts";
import { attributes, visibilityOf } from "./heads.ts";
import { importInAttribute } from "./macros.ts";
import { selfType } from "./paths.ts";
import { bindPattern } from "./patterns.ts";
import { boundsOf, typeParameters } from "./types.ts";

export const declarations: Rules = {
  ...each("visibility_modifier label", skip),
  attribute_item: (node, x) => {
    markConditional(node, x);
    importInAttribute(node, x);
  },

  ...each("function_item function_signature_item", (node, x) => {
    const body = node.get("body");
    const written = node.get("parameters")?.children.filter(({ type }) => type !== "attribute_item") ?? [];
    const hasSelf = written[0]?.type === "self_parameter" || written[0]?.get("pattern")?.type === "self";
    const isMember = x.scope.kind === "class" && !x.scope.lexical;
    const flags =
      (isMember && !hasSelf ? Flag.static : 0) |
      (body ? 0 : isMember ? Flag.prototype | Flag.abstract : Flag.prototype);
    const how = { ...headOf(node, x), kind: isMember ? "method" : "function", body, flags } as const;
    x.function(node, how, (declaration, frame) => {
      typeParameters(node, x, declaration);
      for (const [index, item] of written.entries()) {
        const declared = x.optionalType(item.get("type"));
        if (index === 0 && hasSelf) x.parameter(item, { name: "self", type: selfType(x), flags: Flag.receiver });
        else parameter(item, item.get("pattern"), x, { type: declared ?? UNKNOWN, annotations: attributes(item, x) });
      }
      const result = x.type(node.get("return_type"));
      declaration.type = node.find("function_modifiers")?.has("async") ? builtin("Future", result) : result;
      frame.expected = instanceOf(result);
      if (node.parent?.parent?.get("trait")) x.mayOverride(declaration, node.get("name") ?? node);
      x.flow(local(frame.declaration), x.visit(body, frame.expected));
    });
  }),

  ...each("struct_item union_item", (node, x) => {
    const list = node.get("body");
    const isRecord = list?.type === "field_declaration_list";
    const how = { ...headOf(node, x), kind: "struct", space: isRecord ? Space.type : Space.any } as const;
    const head = (type: Declaration): void => typeParameters(node, x, type);
    x.class(node, { ...how, body: isRecord ? list : undefined }, head, () => fields(list, x, true));
  }),

  enum_item: (node, x) => {
    const body = node.get("body");
    const head = (type: Declaration): void => typeParameters(node, x, type);
    x.class(node, { ...headOf(node, x), kind: "enum", body, space: Space.type }, head, (owner) => {
      // A variant is a subtype, so that a pattern finds its fields and a value still has the enum's methods.
      for (const variant of body?.filter("enum_variant") ?? []) {
        x.class(variant, { ...headOf(variant, x), kind: "constant", flags: Flag.static }, undefined, (type) => {
          type.bases = [local(owner)];
          fields(variant.get("body"), x, false);
          x.visit(variant.get("value"));
        });
      }
    });
  },

  trait_item: (node, x) => {
    const body = node.get("body");
    const head = (trait: Declaration): void => {
      typeParameters(node, x, trait);
      for (const base of node.get("bounds")?.children ?? []) x.extend(trait, x.type(base));
    };
    const how = { ...headOf(node, x), kind: "interface", body, flags: Flag.interface, space: Space.type } as const;
    x.class(node, how, head, () => x.visitChildren(body));
  },

  impl_item: (node, x) => {
    const body = node.get("body");
    const trait = node.get("trait");
    const bound = blanketBound(node);
    const name = simpleName(bound ?? node.get("type"));
    const subject = x.symbolOf(x.scope.own(name));
    const head = (extension: Declaration): void => {
      typeParameters(node, x, extension);
      const type = x.type(node.get("type"));
      extension.type = bound ? x.quietly(() => x.type(bound)) : type;
      if (node.has("!")) return;
      x.inside(bound ? undefined : subject, () => x.extend(extension, x.type(trait)));
      extension.value = extension.bases[0];
    };
    x.class(node, { extension: true, name }, head, (extension) => {
      x.visitChildren(body);
      const implied = impliedBase(simpleName(trait), body, x);
      if (implied) extension.bases = [implied];
    });
  },

  ...each("type_item associated_type", (node, x) => {
    const flags = node.type === "associated_type" ? Flag.abstract : 0;
    const alias = x.declare(node, "typeAlias", { ...headOf(node, x), kind: "type", flags });
    x.inside(x.symbolOf(alias), () =>
      x.block(() => {
        typeParameters(node, x, alias);
        alias.type = x.type(node.get("type") ?? node.get("bounds"));
      }),
    );
  }),

  ...each("const_item static_item", (node, x) => {
    const value = node.get("value");
    const how = headOf(node, x);
    const kind = how.name === "_" ? undefined : node.find("mutable_specifier") ? "variable" : "constant";
    const type = x.type(node.get("type"));
    const flags = Flag.static | (!value && node.type === "const_item" ? Flag.abstract : 0);
    const constant = x.variable(node, { ...how, kind, type, body: value, flags });
    constant.value = x.inside(x.symbolOf(constant), () => x.visit(value, instanceOf(type)));
  }),
};

const MARKER = /^(Sized|Send|Sync|Unpin|Copy|Clone)$/;

/** `impl<T: Read> ReadExt for T` extends whatever is `Read`. */
function blanketBound(impl: Node): Node | undefined {
  return boundsOf(impl, simpleName(impl.get("type"))).find(
    (item) => /_identifier$|^generic/.test(item.type) && !MARKER.test(item.text),
  );
}

function headOf(item: Node, x: Extractor): Definition {
  const block = item.parent?.parent;
  const qualifier = block?.type === "impl_item" ? simpleName(blanketBound(block) ?? block.get("type")) : undefined;
  return { name: item.get("name")?.text, qualifier, visibility: visibilityOf(item), annotations: attributes(item, x) };
}

/** `Batch` for `&'a mut crate::Batch<T>`. A type with no name, such as a tuple, goes by its text. */
function simpleName(type: Node | undefined): string {
  if (!type) return "";
  const isWrapper = /^(bounded|dynamic)_type$/.test(type.type);
  const inner = isWrapper ? type.first : (type.get("type") ?? type.get("name"));
  return inner ? simpleName(inner) : type.text.replace(/\s+/g, " ").slice(0, 60);
}

/** What a type gains through a standard trait's associated type: a target's methods, elements, or a result. */
function impliedBase(trait: string, body: Node | undefined, x: Extractor): Expr | undefined {
  if (!/^(Deref|(Into)?Iterator|Future)$/.test(trait)) return undefined;
  const item = body?.filter("type_item").find((alias) => /^(Target|Item|Output)$/.test(alias.get("name")?.text ?? ""));
  if (!item) return undefined;
  const type = x.quietly(() => x.type(item.get("type")));
  return trait === "Deref" ? type : applied(x.lookup(trait, item.start, Space.type), [type]);
}

function fields(list: Node | undefined, x: Extractor, areSymbols: boolean): void {
  for (const [index, item] of list?.all("type").entries() ?? []) {
    const said = item.previous?.type === "visibility_modifier" ? item.previous : undefined;
    x.variable(item, { name: String(index), type: x.type(item), visibility: visibilityOf(item, said) });
  }
  for (const item of list?.filter("field_declaration") ?? []) {
    const kind = areSymbols ? "field" : undefined;
    x.variable(item, { ...headOf(item, x), kind, type: x.type(item.get("type")) });
  }
}

export function parameter(node: Node, pattern: Node | undefined, x: Extractor, how: Definition): void {
  const isPlain = pattern?.type === "identifier";
  const declaration = x.parameter(node, { ...how, name: isPlain ? pattern.text : undefined });
  if (!isPlain) bindPattern(pattern, how.type ? instanceOf(how.type) : (declaration.value ?? UNKNOWN), x, node.end);
}
