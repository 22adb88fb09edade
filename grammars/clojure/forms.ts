/** The parts of Clojure's forms. */
import type { Node } from "../../src/extract/node.ts";

/** A collection's elements, without discarded forms, and with every branch of a reader conditional. */
export function itemsOf(form: Node | undefined): Node[] {
  return (form?.all("value") ?? []).flatMap((item) => {
    if (item.type === "dis_expr") return [];
    if (!item.type.endsWith("read_cond_lit")) return [item];
    const branches = itemsOf(item).filter((_, index) => index % 2 === 1);
    return item.type === "read_cond_lit" ? branches : branches.flatMap(itemsOf);
  });
}

/** A symbol without its namespace and metadata; empty for any other form. */
export function nameOf(form: Node | undefined): string {
  return (form?.type === "sym_lit" && form.get("name")?.text) || "";
}

export function stringOf(form: Node | undefined): string | undefined {
  return form?.type === "str_lit" ? form.text.slice(1, -1).replace(/^[ \t]+|\r/gm, "") : undefined;
}
