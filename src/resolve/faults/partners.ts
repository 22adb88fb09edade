/** Finds the sites of a file's earlier version that a site of its later one stands for. */
import type { Lines } from "../../base/lines.ts";
import type { Code, Expr, Site } from "../../facts/facts.ts";
import { namedBy, sourceOf } from "./lacks.ts";

export interface SiteList {
  code: Code;
  lines: () => Lines;
  isChanged: boolean;
}

const MAX_DEPTH = 6;

/** The nearest likeness wins: the same line in the same symbol, and at last the same words anywhere in the file. */
export function partnersIn(before: SiteList, after: SiteList): (site: Site, position: number) => Site[] {
  if (!before.isChanged) return (_, position) => before.code.sites.slice(position, position + 1);
  const identities = (site: Site, { code, lines }: SiteList): string[] => {
    const words = `${site.role} ${spelled(namedBy(site), code)}`;
    const place = `${site.role} ${spelled(namedBy(site), code, 0)} ${lines().slice(site.line).trim()}`;
    return [`${site.owner} ${place}`, place, `${site.owner} ${words}`, words];
  };
  const earlier = new Map<string, Site[]>();
  for (const site of before.code.sites) {
    for (const identity of identities(site, before))
      if (!earlier.get(identity)?.push(site)) earlier.set(identity, [site]);
  }
  return (site) =>
    identities(site, after)
      .map((identity) => earlier.get(identity))
      .find(Boolean) ?? [];
}

/** The specifier of the import that an expression starts from, if it does. */
export function specifierOf(named: Expr, code: Code): string | undefined {
  let expr: Expr | undefined = sourceOf(named);
  for (let steps = 0; expr && expr.op !== "module" && steps < MAX_DEPTH; steps++) expr = expr.of && sourceOf(expr.of);
  return expr?.op === "module" ? code.imports[expr.importNumber]!.module : undefined;
}

function spelled(expr: Expr, code: Code, depth = MAX_DEPTH): string {
  const { op, of, name } = expr;
  if (op === "local") return expr.declarations[0]!.name;
  if (op === "module") return code.imports[expr.importNumber]!.name || code.imports[expr.importNumber]!.module;
  if (op === "name" || op === "implicit" || !of || depth === 0) return name || op;
  return `${spelled(of, code, depth - 1)}.${name || op}`;
}
