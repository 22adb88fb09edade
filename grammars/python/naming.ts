/** What a new name means for Python. */
import type { Naming } from "../../src/facts/naming.ts";

export const naming: Naming = {
  keywords: `False None True and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda nonlocal not or pass raise return try while with yield`,
  whyUnfit: ({ name: old, parent }, name) =>
    parent >= 0 && name.startsWith("__") !== old.startsWith("__")
      ? "two leading underscores hide a member from other classes"
      : undefined,
  protocol: /\b__\w+__\(/,
  inherited:
    /\bdef (setUp\w*|tearDown\w*|run|default|emit|format|dispatch|do_[A-Z]+|visit_\w+|clean(_\w+)?|validate_\w+)\(/,
  override: /@(\w+\.)?override\b/,
  isDuckTyped: true,
  namedArgument: /^keyword_argument$/,
  repeatsOwn: ({ nodes }, text) =>
    nodes[0]?.type === "string_content" &&
    nodes.some(({ type, start }) => /assignment$|^call$/.test(type) && text.startsWith("__all__", start)),
};
