/** Moving a page or a template. A template's name starts from a folder of templates, and its addresses from a route. */
import type { Moving } from "../../src/facts/moving.ts";

export const moving: Moving = {
  startsBeside: ({ style }) => style === "",
  unrecorded: /\s(?:src|href|poster)=(["'])(?<path>(?!\w+:)[^\s"'{<]+\.\w+([?#][^"']*)?)\1/dg,
};

export const templateMoving: Moving = {
  isPath: ({ style }) => !/^(constant|openings|function|class|const|component)$/.test(style),
  startsBeside: () => false,
  separator: ({ style }) => (style === "blade" ? "." : "/"),
};
