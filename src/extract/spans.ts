/** Where a definition and its head start, given what its language wraps it in and writes before it. */
import type { Syntax } from "./language.ts";
import type { Node, Range } from "./node.ts";

/** `outer` is the definition with its wrappers. The span also takes the annotations before that. */
export function spanOf(node: Node, { wrappers, annotations }: Syntax): { outer: Node; span: Range } {
  let outer = node;
  while (outer.parent && wrappers?.includes(outer.parent.type)) outer = outer.parent;
  let first = outer;
  for (let before = annotations && first.previous; before && annotations?.includes(before.type); ) {
    first = before;
    before = first.previous;
  }
  return { outer, span: { start: first.start, end: outer.end } };
}

/** Where a definition's head starts, past its annotations. */
export function headStart(node: Node, { annotations }: Syntax, text: string): number {
  if (!annotations) return node.start;
  let start = node.start;
  for (let holder: Node | undefined = node; holder?.start === node.start; holder = holder.first) {
    for (const child of holder.children) {
      if (child.start > start || !annotations.includes(child.type)) break;
      start = child.end;
      while (text.charCodeAt(start) <= 32) start++;
    }
    if (start > node.start) break;
  }
  return start;
}
