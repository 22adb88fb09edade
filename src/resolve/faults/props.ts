/** Whether a component's tag fits what the component takes, by the names of its attributes. */
import type { Lines } from "../../base/lines.ts";
import { spelledName, unapplied } from "../../facts/expr.ts";
import {
  COMPONENT,
  type Declaration,
  type Expr,
  Flag,
  INTERSECTION,
  PROPS,
  type Site,
  Space,
} from "../../facts/facts.ts";
import type { Components, ComponentTag } from "../../facts/strictness.ts";
import { memberMeanings } from "../members.ts";
import type { Resolver } from "../resolver.ts";
import { declarationsIn, type Meaning } from "../values.ts";
import { isMerged } from "./lacks.ts";

/** A prop is `perhaps` needed behind a type that the facts only approximate. */
type Need = "no" | "perhaps" | "yes";

interface Props {
  needs: Map<string, Need>;
  /** It may take others. */
  isOpen: boolean;
}

interface Taken extends Props {
  component: Declaration;
  /** A compiler holds tags to it. */
  isChecked: boolean;
}

interface TagFault {
  cause: "missing" | "unknown";
  parameter: string;
  line: number;
  isCertain: boolean;
}

const UNSEEN: Props = { needs: new Map(), isOpen: true };

interface Reader {
  r: Resolver;
  lines: () => Lines;
}

/** What cannot be proven counts only if the component has lost that prop, or has come to need it. */
export function misfitTags(
  later: Reader,
  earlier: Reader | undefined,
  site: Site,
  partners: () => Site[],
): (TagFault & { component: Declaration })[] {
  const now = readTags(later, site);
  if (!now?.faults.length) return [];
  const was = partners().flatMap((partner) => readTags(earlier!, partner) ?? []);
  const { path, linking } = later.r.units.current;
  const isTyped = linking.closed?.typed?.test(path) === true;
  return now.faults.flatMap((fault) => {
    const { cause, parameter } = fault;
    const isOld = was.some(({ faults }) => faults.some((one) => one.cause === cause && one.parameter === parameter));
    const isCertain = fault.isCertain && isTyped;
    const mayMatter = was.some(({ taken }) => cause === "missing" || taken.needs.has(parameter));
    return !isOld && (isCertain || mayMatter) ? { ...fault, isCertain, component: now.taken.component } : [];
  });
}

function readTags({ r, lines }: Reader, site: Site): { taken: Taken; faults: TagFault[] } | undefined {
  const { path, linking } = r.units.current;
  const rules = linking.closed?.components;
  if (site.role !== "use" || !rules?.files.test(path)) return undefined;
  const tags = rules.tagsNamed(spelledName(site.expr), site.line, lines(), path);
  r.startSite();
  const taken = tags.length > 0 ? takenBy(r, site.expr, rules) : undefined;
  return taken && !r.wasCutShort ? { taken, faults: tags.flatMap((tag) => faultsOf(tag, site, taken)) } : undefined;
}

/** Undefined if it is no component of the project's, or does not say what it takes. */
function takenBy(r: Resolver, named: Expr, rules: Components): Taken | undefined {
  // A variable that holds a loader means what is loaded too, and that comes last.
  const meanings = r.meanings(named).filter((meaning, at, all) => at === all.length - 1 || !isLoader(meaning));
  const all = declarationsIn(meanings).filter(({ space, form }) => space & Space.value && form !== "typeAlias");
  const [component] = all;
  if (!component || component.file < 0) return undefined;
  const unit = r.unit(component);
  const value = r.valueOfAll(meanings);
  const has = (name: string): Declaration[] => declarationsIn(memberMeanings(r, value, name, Space.any));
  const ofFile = unit.named(PROPS).filter(({ container }) => !container);
  const [declared] = unit.named(COMPONENT).includes(component) ? ofFile : has(PROPS);
  if (declared) return { ...propsOf(r, declared.type!, rules), component, isChecked: false };
  const source = all.length === 1 ? rules.sourceOf(component) : undefined;
  if (!source) return undefined;
  if ("wrapped" in source) {
    const inner = r.guarded(component, undefined, () => takenBy(r, source.wrapped, rules));
    // Any other wrapper may supply props, and take its own.
    return !inner || source.isSame ? inner : { ...inner, ...loosely(atMost("no", inner)) };
  }
  const props = propsOf(r, source.props, rules);
  const isChecked =
    unit.linking.closed?.typed?.test(unit.path) === true &&
    !unit.code.isIncomplete &&
    component.annotations.length === 0;
  return { ...(has(rules.defaults).length > 0 ? atMost("no", props) : props), component, isChecked };
}

function faultsOf({ given, implied, isSpread }: ComponentTag, { line }: Site, taken: Taken): TagFault[] {
  const { needs, isOpen, isChecked } = taken;
  const unknown = [...given].flatMap(([parameter, line]): TagFault | [] =>
    needs.has(parameter) ? [] : { cause: "unknown", parameter, line, isCertain: isChecked && !isOpen },
  );
  const missing = [...(isSpread ? [] : needs)].flatMap(([parameter, need]): TagFault | [] =>
    need === "no" || given.has(parameter) || implied.includes(parameter)
      ? []
      : { cause: "missing", parameter, line, isCertain: isChecked && need === "yes" },
  );
  return [...unknown, ...missing];
}

function isLoader(meaning: Meaning): boolean {
  return (
    meaning.kind === "declared" &&
    meaning.declarations.every(({ form, value }) => form === "variable" && value?.op === "call")
  );
}

function propsOf(r: Resolver, type: Expr, rules: Components): Props {
  return r.guarded(type, UNSEEN, (): Props => {
    const of = (part: Expr): Props => propsOf(r, part, rules);
    const { op, args } = type;
    if (op === "union") return type.operand === INTERSECTION ? allOf(args.map(of)) : oneOf(args.map(of));
    if (op === "typeof") return loosely(takenBy(r, type.of!, rules) ?? UNSEEN);
    if (op === "list") {
      const entries = args.filter(({ op }) => op === "named");
      const needs = new Map(entries.map(({ name, of }): [string, Need] => [name, of!.operand ? "yes" : "no"]));
      return { needs, isOpen: entries.length < args.length };
    }
    const own = declarationsIn(r.meanings(unapplied(type))).filter(({ file, space }) => file > 0 && space & Space.type);
    // A generic may do anything with its argument.
    const argument = op === "apply" ? of(args[0]!) : UNSEEN;
    if (own.length === 0) {
      const { same, optional } = rules.mapped;
      const name = spelledName(type);
      return same.test(name) ? argument : optional.test(name) ? atMost("no", argument) : loosely(argument);
    }
    const props = allOf(own.map((declaration) => declaredBy(r, declaration, of)));
    return props.isOpen ? allOf([loosely(argument), props]) : props;
  });
}

function declaredBy(r: Resolver, declaration: Declaration, of: (type: Expr) => Props): Props {
  const { form, type, bases } = declaration;
  if (form !== "class") return type ? (form === "typeAlias" ? of(type) : loosely(of(type))) : UNSEEN;
  const unit = r.unit(declaration);
  const members = unit.membersOf(declaration);
  const named = members.filter(({ name }) => /^[\p{L}_$]/u.test(name));
  const isWhole = declaration.is(Flag.interface) && !declaration.is(Flag.incomplete) && !unit.code.isIncomplete;
  const isOpen = !isWhole || named.length < members.length || isMerged(r, declaration);
  const props = allOf(bases.map(of));
  for (const member of named) props.needs.set(member.name, member.is(Flag.optional) || !isWhole ? "no" : "yes");
  return { needs: props.needs, isOpen: isOpen || props.isOpen };
}

const NEEDS: Need[] = ["no", "perhaps", "yes"];

function combined(parts: Props[], pick: (...ranks: number[]) => number): Props {
  const names = new Set(parts.flatMap(({ needs }) => [...needs.keys()]));
  const needOf = (name: string): Need =>
    NEEDS[pick(...parts.map(({ needs }) => NEEDS.indexOf(needs.get(name) ?? "no")))]!;
  return { needs: new Map([...names].map((name) => [name, needOf(name)])), isOpen: parts.some(({ isOpen }) => isOpen) };
}

const allOf = (parts: Props[]): Props => combined(parts, Math.max);
const oneOf = (parts: Props[]): Props => combined(parts, Math.min);
const atMost = (need: Need, props: Props): Props => combined([props], (rank) => Math.min(rank, NEEDS.indexOf(need)));
const loosely = (props: Props): Props => ({ ...atMost("perhaps", props), isOpen: true });
