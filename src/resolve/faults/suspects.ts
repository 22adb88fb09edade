/**
 * Compares what one file's sites mean in two versions of a project, and lists what is wrong in the later one alone.
 *
 * The earlier version is asked only about a site that is wrong now. Whether a suspect is proven broken also depends on
 * the text of the change, which `src/query/check` weighs.
 *
 * @module
 */

import type { Lines } from "../../base/lines.ts";
import { Build, buildOf, type Declaration, type Expr, Flag, type Site } from "../../facts/facts.ts";
import { referentsAt } from "../link-file.ts";
import { Resolver } from "../resolver.ts";
import type { Units } from "../units.ts";
import { declarationsIn } from "../values.ts";
import { absenceAt, lackingDefault, literalLacking, literalOf, mayBeImportedExtension } from "./absences.ts";
import { calledOnWrongSide, forbiddenBy } from "./access.ts";
import { type Misfit, refusalOf } from "./arguments.ts";
import { prototypesOf } from "./candidates.ts";
import { breachesIn } from "./contracts.ts";
import { doubtAbout, type Lack, lackOf, namedBy, sourceOf } from "./lacks.ts";
import { partnersIn, specifierOf } from "./partners.ts";
import { misfitTags } from "./props.ts";

/** A declaration, or with an empty name a whole file. */
export interface Place {
  path: string;
  key: number;
  name: string;
  container: string | undefined;
}

export interface Lost {
  type: "lost";
  lack: Lack;
  /** Undefined for an import from a library. */
  was: Place | undefined;
  /** It is spelled through another import than it was. */
  isRedirected: boolean;
  /** What it led to was an implementation of a library's interface. */
  wasForLibrary: boolean;
}

export type Suspect = {
  line: number;
  /** It, or what it led to, is not part of the ordinary build. Another build may bring what the facts do not hold. */
  isConditional?: boolean;
} & (
  | Lost
  | { type: "absent"; lack: Lack; from: string }
  /** A bare name that leads nowhere, where the earlier version had no site: new code, or a use of a local variable. */
  | { type: "unbound"; lack: Lack }
  /** A key that the object literal `holder` had, or has not had either if `isNewCode`. */
  | { type: "key"; holder: string; name: string; isNewCode: boolean; isCertain: boolean }
  | { type: "undefined" | "undeclared" | "misplaced"; target: Place }
  | { type: "misfit"; target: Place; misfit: Misfit; isCertain: boolean; isSeenWhole: boolean; isNewCode: boolean }
  | { type: "attribute"; target: Place; misfit: Misfit; isCertain: boolean }
  | { type: "private" | "unimplemented" | "not-overriding"; target: Place; isCertain: boolean }
);

/** One version of the project, begun on the file. */
export interface Side {
  units: Units;
  lines: () => Lines;
  isChanged: boolean;
}

/** `before` is undefined for a new file. */
export function suspectsIn(before: Side | undefined, after: Side): Suspect[] {
  const now = new Resolver(after.units);
  const old = before && new Resolver(before.units);
  const { code } = after.units.current;
  const partnersOf = before ? partnersIn({ ...before, code: before.units.current.code }, { ...after, code }) : () => [];
  const suspects = code.sites.flatMap((site, position): Suspect | [] => {
    now.startSite(site.build);
    const found = judge(now, site, (ask) =>
      partnersOf(site, position).map((partner) => {
        old!.startSite(partner.build);
        return ask(old!, partner);
      }),
    );
    if (!found || now.wasCutShort) return [];
    const wasElsewhere = (partner: Site): boolean => isElsewhere(old!, namedBy(partner));
    const isConditional = now.build !== Build.ordinary || partnersOf(site, position).some(wasElsewhere);
    return { line: site.line, isConditional, ...found };
  });

  const earlier = before && { r: old!, lines: before.lines };
  for (const [position, site] of code.sites.entries()) {
    const misfits = misfitTags({ r: now, lines: after.lines }, earlier, site, () => partnersOf(site, position));
    for (const { line, component, isCertain, ...misfit } of misfits)
      suspects.push({
        type: "attribute",
        line,
        target: placeOf(now, component),
        misfit: { ...misfit, isProp: true },
        isCertain,
      });
  }

  const breaches = breachesIn(now);
  const known = new Set(
    (old && breaches.length > 0 ? breachesIn(old) : []).map(({ type, member }) => `${type.name} ${member.name}`),
  );
  for (const { type, member, isCertain, line } of breaches) {
    if (known.has(`${type.name} ${member.name}`)) continue;
    const isConditional =
      !after.units.current.isOrdinary || buildOf(type) !== Build.ordinary || buildOf(member) !== Build.ordinary;
    suspects.push({ type: "unimplemented", line, isConditional, target: placeOf(now, member), isCertain });
  }
  return suspects;
}

/** Puts a question to each of a site's partners. */
type Earlier = <T>(ask: (r: Resolver, site: Site) => T) => T[];
type Evidence = Suspect extends infer One ? (One extends unknown ? Omit<One, "line"> : never) : never;

function judge(r: Resolver, site: Site, earlier: Earlier): Evidence | undefined {
  if (site.role === "overrides") {
    if (referentsAt(r, site).referents.length > 0) return undefined;
    const [target] = earlier(
      (old, partner) => referentsAt(old, partner).referents.map((to) => placeOf(old, to.declaration))[0],
    );
    const { container } = site.expr.declarations[0]!;
    const holder = container?.form === "extension" ? r.typed(container.value) : undefined;
    const type = holder?.kind === "instance" ? holder.declaration : container;
    return target && { type: "not-overriding", target, isCertain: type?.form === "class" && !doubtAbout(r, type) };
  }
  const from = lackingDefault(r, site);
  if (from) {
    const isOld = earlier(lackingDefault).some(Boolean);
    return isOld ? undefined : { type: "absent", lack: { name: site.expr.name, sought: "export" }, from };
  }
  const named = namedBy(site);
  const lack = lackOf(r, named);
  if (lack)
    return (
      lostKey(r, site, earlier) ??
      lost(r, site, lack, earlier) ??
      absent(r, site, lack, earlier) ??
      unbound(site, lack, earlier)
    );
  const { includes, inOrdinaryBuild } = r.units.current.linking;
  const isAstray = (by: Resolver, expr: Expr): boolean =>
    (!!includes && isUndeclared(by, expr)) ||
    (!includes && !!inOrdinaryBuild && by.build === Build.ordinary && isElsewhere(by, expr));
  if (isAstray(r, named)) {
    const [target] = earlier((old, at) => (isAstray(old, namedBy(at)) ? undefined : targetOf(old, namedBy(at))));
    if (target) return { type: "undeclared", target };
  }

  return (
    forbidden(r, site, earlier) ??
    (site.role === "call" && named !== site.expr ? miscalled(r, site, earlier) : undefined)
  );
}

/** Whether only other builds than the ordinary one declare it. */
function isElsewhere(r: Resolver, named: Expr): boolean {
  const all = declarationsOf(r, named);
  return all.length > 0 && all.every((one) => !r.unit(one).isOrdinary || buildOf(one) !== Build.ordinary);
}

/** A method that is defined outside its class, and not declared inside it. */
function isUndeclared(r: Resolver, named: Expr): boolean {
  const all = declarationsOf(r, named);
  const isDefinitionAlone = (one: Declaration): boolean =>
    one.form === "function" && one.container?.form === "extension" && prototypesOf(r, one).length === 0;
  return all.length > 0 && all.every(isDefinitionAlone);
}

function forbidden(r: Resolver, site: Site, earlier: Earlier): Evidence | undefined {
  const misplaced = calledOnWrongSide(r, site);
  if (misplaced && earlier(calledOnWrongSide).includes(undefined))
    return { type: "misplaced", target: placeOf(r, misplaced) };
  const hidden = forbiddenBy(r, site);
  if (!hidden) return undefined;
  const wasHidden = earlier(forbiddenBy);
  const isCertain = !r.units.current.linking.closed?.friends;
  // Only the rules for `private` and for Go's lower case are sure enough to judge new code by.
  const isNew =
    wasHidden.length > 0
      ? !wasHidden.some(Boolean)
      : (hidden.visibility === "private" || r.units.current.linking.structural) && isCertain;
  return isNew ? { type: "private", target: placeOf(r, hidden), isCertain } : undefined;
}

function miscalled(r: Resolver, site: Site, earlier: Earlier): Evidence | undefined {
  const named = namedBy(site);
  const isBodiless = (by: Resolver, at: Site): boolean => {
    const all = declarationsOf(by, namedBy(at));
    return all.length > 0 && all.every((item) => item.is(Flag.prototype) && !item.container);
  };
  if (r.units.current.linking.includes && isBodiless(r, site)) {
    const [target] = earlier((old, at) => (isBodiless(old, at) ? undefined : targetOf(old, namedBy(at))));
    if (target) return { type: "undefined", target };
  }
  const refusal = refusalOf(r, site.expr, named);
  if (!refusal) return undefined;
  const refusals = earlier((old, partner) => refusalOf(old, partner.expr, namedBy(partner))?.misfit.cause);
  if (refusals.includes(refusal.misfit.cause)) return undefined;
  const { callee, ...verdict } = refusal;
  const isNewCode = refusals.length === 0;
  // New code may mean a library's method or extension of the same name.
  if (isNewCode && callee.form === "function" && r.units.current.linking.closed?.supplied?.test(callee.name))
    return undefined;
  if (isNewCode && named.op === "member" && mayBeImportedExtension(r, named.name)) return undefined;
  return { type: "misfit", target: placeOf(r, callee), ...verdict, isNewCode };
}

function lost(r: Resolver, site: Site, lack: Lack, earlier: Earlier): Lost | undefined {
  const specifier = specifierOf(namedBy(site), r.units.current.code);
  const meant = earlier((old, partner): Lost | undefined => {
    const named = namedBy(partner);
    const was = targetOf(old, named);
    const lostImport =
      sourceOf(namedBy(site)).op === "name" &&
      (sourceOf(named) !== named ||
        (namesPackage(old, named) && !namesPackage(r, namedBy(site)) && hasFewerImports(r, old)));
    if (!was && !lostImport) return undefined;
    const contract = declarationsOf(old, named)[0]?.container;
    return {
      type: "lost",
      lack,
      was,
      isRedirected: specifier !== undefined && specifier !== specifierOf(named, old.units.current.code),
      wasForLibrary: contract?.form === "extension" && old.typed(contract.value).kind === "external",
    };
  });
  return meant.every(Boolean) ? meant[0] : undefined;
}

/** A literal's plain data has no declarations, and nothing that it holds but a function has a symbol. */
function lostKey(r: Resolver, site: Site, earlier: Earlier): Evidence | undefined {
  const named = namedBy(site);
  const literal = literalLacking(r, named);
  if (!literal) return undefined;
  const had = earlier((old, partner) => {
    const was = namedBy(partner);
    return literalOf(old, was) && !literalLacking(old, was) && !targetOf(old, was)?.key;
  });
  const { path } = r.unit(literal);
  const { typed } = r.units.current.linking.closed ?? {};
  const isCertain = [path, r.units.current.path].every((one) => typed?.test(one));
  if (!had.every(Boolean) || (had.length === 0 && !isCertain)) return undefined;
  const { name, of } = sourceOf(named);
  const holder = of!.name || (of!.declarations[0]?.name ?? "");
  return { type: "key", holder, name, isNewCode: had.length === 0, isCertain };
}

/** Whether a name is bound by an import of a library that does not spell it out. */
function namesPackage(r: Resolver, named: Expr): boolean {
  if (!r.units.current.linking.importsBindPackages) return false;
  return r.meanings(named).some((meaning) => meaning.kind === "external" && meaning.origin === undefined);
}

function hasFewerImports(r: Resolver, old: Resolver): boolean {
  return r.units.current.code.imports.length < old.units.current.code.imports.length;
}

function unbound(site: Site, lack: Lack, earlier: Earlier): Evidence | undefined {
  const isBare = /^(name|implicit)$/.test(namedBy(site).op);
  return isBare && !lack.doubt && earlier(() => true).length === 0 ? { type: "unbound", lack } : undefined;
}

function absent(r: Resolver, site: Site, lack: Lack, earlier: Earlier): Evidence | undefined {
  const absence = absenceAt(r, site);
  // What could not be seen before may have been just as absent.
  if (!absence || earlier((old, partner) => lackOf(old, namedBy(partner))).some((was) => was && was.doubt !== "base"))
    return undefined;
  const { from } = absence;
  return { type: "absent", lack: { ...lack, name: absence.name }, from: Array.isArray(from) ? from[0]! : from.name };
}

function declarationsOf(r: Resolver, named: Expr): Declaration[] {
  return declarationsIn(r.meanings(named)).filter(({ file }) => file > 0);
}

function targetOf(r: Resolver, named: Expr): Place | undefined {
  const all = declarationsOf(r, named);
  const declaration = all.find(({ key }) => key) ?? all[0];
  if (declaration) return placeOf(r, declaration);
  const module = r.meanings(named).find((meaning) => meaning.kind === "module");
  const path = module?.target.files[0];
  return path === undefined ? undefined : { path, key: 0, name: "", container: undefined };
}

export function placeOf(r: Resolver, declaration: Declaration): Place {
  const { key, name, container } = declaration;
  return { path: r.unit(declaration).path, key, name, container: container?.name };
}
