/** What a component takes: as a type, or as a list of names that each say whether they are required. */
import type { Extractor } from "../../src/extract/extractor.ts";
import type { Node } from "../../src/extract/node.ts";
import { compound, named, spelledName, spread, truth, unapplied } from "../../src/facts/expr.ts";
import { type Declaration, Expr, Flag, INTERSECTION, PROPS, UNKNOWN } from "../../src/facts/facts.ts";
import type { Components } from "../../src/facts/strictness.ts";
import { tagsNamed } from "./attributes.ts";
import { propertyName } from "./functions.ts";
import { loadedIn } from "./wrappers.ts";

const TAKES_PROPS = /^(V?FC|(Void)?FunctionComponent|(Pure|Void|Parent|Flow)?Component(Type)?|NextPage|memo)$/;
const KEEPS_PROPS = /^(memo|forwardRef|observer|lazy|dynamic|defineAsyncComponent)$/;

export const components: Components = {
  files: /\.([jt]sx|js|vue|svelte|astro)$/i,
  tagsNamed,
  sourceOf,
  mapped: { same: /^(Readonly|NonNullable|NoInfer)$/, optional: /^Partial$/ },
  defaults: "defaultProps",
};

function sourceOf({
  form,
  flags,
  type,
  value,
  bases,
  parameters: [first],
}: Declaration): ReturnType<Components["sourceOf"]> {
  if (form === "class") return propsIn(bases[0]);
  if (form === "function") {
    if (!first) return { props: listed([]) };
    if (first.type) return { props: first.type };
    const expected = first.value?.op === "parameter" ? first.value.of! : undefined;
    const written = first.annotations.find(({ op }) => op === "list");
    // What is expected of it is its variable's type, or the argument of its wrapper.
    return propsIn(expected?.op === "argument" ? expected.of!.of : expected?.of) ?? (written && { props: written });
  }
  if (!type && (value?.op === "local" || value?.op === "member") && !(flags & Flag.reassigned))
    return { wrapped: value, isSame: true };
  if (type || value?.op !== "call") return propsIn(type);
  const [inner] = value.args;
  const loaded = loadedIn(inner);
  const wrapped = loaded ? Object.assign(loaded, { file: value.file }) : inner;
  return propsIn(value.of) ?? (wrapped && { wrapped, isSame: KEEPS_PROPS.test(spelledName(value)) });
}

function propsIn(type: Expr | undefined): { props: Expr } | undefined {
  const name = type?.op === "apply" ? spelledName(unapplied(type)) : "";
  const props = name === "forwardRef" ? type!.args[1] : TAKES_PROPS.test(name) ? type!.args[0] : undefined;
  return props && { props };
}

export function listed(names: [name: string, isRequired?: boolean][]): Expr {
  return compound(
    "list",
    UNKNOWN,
    names.map(([name, isRequired = false]) => named(name, truth(UNKNOWN, isRequired))),
  );
}

/** The names that a pattern takes apart. No plain script says which it needs. */
export function propsOfPattern(pattern: Node | undefined): Expr {
  if (pattern?.type !== "object_pattern") return UNKNOWN;
  const items = pattern.children.filter(({ type }) => type !== "rest_pattern");
  const props = listed(items.map((item) => [propertyName(item.get("key") ?? item.get("left") ?? item)]));
  if (items.length < pattern.children.length) props.args.push(spread(UNKNOWN, true));
  return props;
}

/** Declares all that a component file takes, or the options in `container`. Parts are pushed onto its `args`. */
export function declareProps(node: Node, x: Extractor, container?: Declaration, parts: Expr[] = []): Expr[] {
  const type = new Expr("union", undefined, "", INTERSECTION);
  type.args = parts;
  x.declare(node, "typeAlias", {
    name: PROPS,
    type,
    container,
    scope: null,
    flags: container ? 0 : Flag.exported,
    exported: false,
  });
  return parts;
}

/** The declarator at the top of a script that is given what `source` matches, as in `let { a }: Props = $props()`. */
export function propsTakenFrom(source: RegExp, root: Node, x: Extractor): Expr | undefined {
  const declarator = root
    .filter("lexical_declaration")
    .flatMap(({ children }) => children)
    .find((item) => source.test(item.get("value")?.text.slice(0, 20) ?? ""));
  const type = declarator?.get("type");
  return type ? x.quietly(() => x.type(type)) : declarator && propsOfPattern(declarator.get("name"));
}
