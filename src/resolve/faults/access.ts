/** Whether a site may use what it names. */

import { type Declaration, Flag, type Site } from "../../facts/facts.ts";
import { ancestry } from "../members.ts";
import type { Resolver } from "../resolver.ts";
import { declarationsIn } from "../values.ts";
import { candidatesFor } from "./candidates.ts";
import { doubtAbout, namedBy } from "./lacks.ts";

/** What a site means, if the file that is being linked may not use it. */
export function forbiddenBy(r: Resolver, site: Site): Declaration | undefined {
  const named = namedBy(site);
  const { privacy, seesPrivate } = r.units.current.linking.closed ?? {};
  if ((!privacy && !seesPrivate) || (privacy === "receiver" && (named.op !== "member" || named.of!.op === "self")))
    return undefined;
  const all = declarationsIn(r.meanings(named));
  const constructors =
    site.expr.op === "new" && privacy === "type" ? candidatesFor(r, site.expr, named)?.overloads : [];
  const isPrivate = (one: Declaration): boolean => one.key !== 0 && one.visibility === "private" && isForbidden(r, one);
  if (constructors?.length && constructors.every(isPrivate)) return constructors[0];
  // A path to a method may be taken for the field of the same name.
  if (
    seesPrivate &&
    all[0]?.form === "variable" &&
    named.op === "member" &&
    r.evaluate(named.of).kind === "type" &&
    !all[0].is(Flag.static)
  )
    return undefined;
  return all.length > 0 && all.every((one) => isForbidden(r, one)) ? all[0] : undefined;
}

/** The method that a site calls through its type though it is not static, or the other way round. */
export function calledOnWrongSide(r: Resolver, site: Site): Declaration | undefined {
  const statics = r.units.current.linking.closed?.statics;
  const named = namedBy(site);
  if (!statics || site.role !== "call" || named.op !== "member") return undefined;
  const receiver = r.evaluate(named.of);
  if (receiver.inferred || (receiver.kind !== "type" && (receiver.kind !== "instance" || statics !== "apart")))
    return undefined;
  const all = declarationsIn(r.meanings(named));
  const isMisplaced = (one: Declaration): boolean =>
    one.form === "function" &&
    one.container?.form === "class" &&
    !one.container.is(Flag.object | Flag.static) &&
    one.is(Flag.static) !== (receiver.kind === "type") &&
    !doubtAbout(r, one.container);
  return all.length > 0 && all.every(isMisplaced) ? all[0] : undefined;
}

function isForbidden(r: Resolver, declaration: Declaration): boolean {
  const { visibility, file, container } = declaration;
  const from = r.units.current;
  // The parts of a type share their members, and a trait gives its own to the class that uses it.
  if (visibility === "public" || file < 0 || file === from.id || container?.is(Flag.partial | Flag.interface))
    return false;
  const home = r.unit(declaration);
  const { seesPrivate } = home.linking.closed ?? {};
  if (seesPrivate) return visibility === "private" && !seesPrivate(from.path, home.path);
  if (visibility === "private") return container !== undefined;
  const isPackaged = home.linking.closed?.privacy === "package";
  if (isPackaged && home.scope === from.scope) return false;
  if (visibility === "internal") return isPackaged;
  if (container?.form !== "class") return false;
  // A base may reach the protected members of its heirs, and an heir need not have a name.
  const heirs = from.code.declarations.filter(({ form }) => form === "class" || form === "extension");
  const lineage = new Set(ancestry(r, container).types.map((type) => type.declaration));
  return !heirs.some(
    (type) => type.form === "extension" || ancestry(r, type).types.some((one) => lineage.has(one.declaration)),
  );
}
