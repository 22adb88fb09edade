/** JSX: an element uses its component, unless it is one of the lower-case built-in tags. */
import type { Rules } from "../../src/extract/language.ts";
import { each, skip } from "../../src/extract/rules.ts";

export const jsx: Rules = {
  ...each("jsx_opening_element jsx_self_closing_element", (node, x) => {
    for (const child of node.children) {
      const isTag = child.field === "name" && child.type !== "member_expression" && !/^\p{Lu}/u.test(child.text);
      if (!isTag) x.visit(child);
    }
  }),
  ...each("jsx_closing_element jsx_namespace_name", skip),
};
