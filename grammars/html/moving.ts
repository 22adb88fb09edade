/** Moving a page or a template. A template's name starts from a folder of templates, and its addresses from a route. */
import type { Moving } from "../../src/facts/moving.ts";

export const moving: Moving = {
  startsBeside: ({ style }) => style === "",
  unrecorded: /\s(?:src|href|poster)=(["'])(?<path>(?!\w+:)[^\s"'{<]+\.\w+([?#][^"']*)?)\1/dg,
};

export const templateMoving: Moving = {
  isTemplate: true,
  isPath: ({ style }) => !/^(constant|openings|function|class|const|component)$/.test(style),
  startsBeside: () => false,
  // A partial that has left its user's folder is named from the top.
  fallbacks: ({ newTarget }) => /(?:^|\/)views\/([^.]+)/.exec(newTarget)?.slice(1) ?? [],
  separator: ({ style }) => (style === "blade" ? "." : "/"),
};
