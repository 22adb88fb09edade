/** A view as Mermaid or DOT. Boxes go by number, so a name appears only as a quoted label. */
import type { Item, Picture } from "../../query/picture/picture.ts";
import { captionOf, type View } from "../../query/picture/view.ts";

const CYCLE_COLOUR = "#d1242f";
const FOCUS_COLOUR = "#ffe08a";

type Drawn = Omit<View, "boxOf">;

export function mermaid({ items }: Picture, view: Drawn): string {
  const { boxes, arrows } = view;
  const labelOf = (lines: string[]) => `"${lines.map(mermaidText).join("<br>")}"`;
  const lines = nested(
    items,
    view,
    (at, item) => (item.group ? `n${at}[[${labelOf(linesOf(item))}]]` : `n${at}[${labelOf(linesOf(item))}]`),
    (at, item, inner) => [`subgraph n${at}[${labelOf(linesOf(item).slice(0, 1))}]`, ...inner, "end"],
  );
  for (const arrow of arrows) {
    const caption = captionOf(arrow);
    lines.push(`n${arrow.from} ${arrow.cyclic ? "-.->" : "-->"}${caption && `|${caption}|`} n${arrow.to}`);
  }
  for (const at of boxes) if (items[at]!.focus) lines.push(`style n${at} fill:${FOCUS_COLOUR},color:#000`);
  const cyclic = arrows.flatMap((arrow, at) => (arrow.cyclic ? at : []));
  if (cyclic.length > 0) lines.push(`linkStyle ${cyclic.join(",")} stroke:${CYCLE_COLOUR}`);
  return `flowchart LR\n${indented(lines)}`;
}

export function dot({ items }: Picture, view: Drawn): string {
  const labelOf = (lines: string[]) => `label="${lines.map(dotText).join("\\n")}"`;
  const lines = nested(
    items,
    view,
    (at, item) => {
      const looks = [item.group && "shape=folder", item.focus && `style=filled, fillcolor="${FOCUS_COLOUR}"`];
      return `n${at}${attributes(labelOf(linesOf(item)), ...looks)};`;
    },
    (at, item, inner) => [`subgraph cluster${at} {`, `  ${labelOf(linesOf(item).slice(0, 1))};`, ...inner, "}"],
  );
  // An arrow to a frame is one to its first box, cut off at the frame.
  const boxIn = (at: number) => view.boxes.find((box) => box >= at)!;
  for (const arrow of view.arrows) {
    const { from, to, cyclic, request } = arrow;
    const caption = request ? `"${captionOf(arrow)}"` : captionOf(arrow);
    const ends = [boxIn(from) !== from && `ltail=cluster${from}`, boxIn(to) !== to && `lhead=cluster${to}`];
    const looks = attributes(caption && `label=${caption}`, cyclic && `color="${CYCLE_COLOUR}", style=dashed`, ...ends);
    lines.push(`n${boxIn(from)} -> n${boxIn(to)}${looks};`);
  }
  const head = ["rankdir=LR;", "compound=true;", 'fontname="Helvetica";', 'node [shape=box, fontname="Helvetica"];'];
  return `digraph {\n${indented([...head, ...lines])}}\n`;
}

/** The lines for each box, inside those for its frames. */
function nested(
  items: Item[],
  { boxes, frames }: Drawn,
  box: (at: number, item: Item) => string,
  frame: (at: number, item: Item, inner: string[]) => string[],
): string[] {
  const held = Map.groupBy(
    [...boxes, ...frames].sort((a, b) => a - b),
    (at) => items[at]!.parent,
  );
  const linesIn = (parent: number): string[] =>
    (held.get(parent) ?? []).flatMap((at) =>
      held.has(at)
        ? frame(
            at,
            items[at]!,
            linesIn(at).map((line) => `  ${line}`),
          )
        : box(at, items[at]!),
    );
  return linesIn(-1);
}

function attributes(...given: (string | false | undefined)[]): string {
  const list = given.filter(Boolean).join(", ");
  return list && ` [${list}]`;
}

function indented(lines: string[]): string {
  return lines.map((line) => `  ${line}\n`).join("");
}

function linesOf({ label, detail }: Item): string[] {
  return (detail ? [label, detail] : [label]).map((line) => line.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, "\ufffd"));
}

/** Mermaid reads HTML, Markdown and directives even between quotes: `__init__` would turn bold, and `1. a` into a list. */
function mermaidText(text: string): string {
  const special = /[^\p{L}\p{N} /._…-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[ -]|\.(?= )/gu;
  return text.replace(special, (character) => `#${character.codePointAt(0)};`);
}

/** Graphviz expands entities as well as backslash escapes. */
function dotText(text: string): string {
  return text.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
}
