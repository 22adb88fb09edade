/** What Spring's container makes and runs, and which bean it gives to each field and parameter. */

import { runTogether } from "../../../grammars/java/modules.ts";
import { uncapitalized } from "../../base/cases.ts";
import { local, register, spelledName } from "../../facts/expr.ts";
import { type Declaration, type Expr, Flag } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program } from "../../facts/framework.ts";
import type { EntryPoint } from "../../facts/routing.ts";
import { symbolAt } from "../kit/calls.ts";
import { attributeTexts, bears, isConcrete, isWaived, type Mark, markNamed, marksOf } from "../kit/marks.ts";

const REGISTRY = "spring bean";
const CONTAINER = /^(org\.springframework|org\.aspectj|(javax|jakarta)\.(annotation|inject|persistence))\./;
const COMPONENT =
  /^(Component|Service|Repository|(Rest)?Controller(Advice)?|(Auto|Test)?Configuration|SpringBootApplication|ConfigurationProperties|Named)$/;
const INJECTS = /^(Autowired|Inject|Resource)$/;
const COLLECTION = /^(List|Set|Collection|Iterable|Map|Array)$/;
const DEFERRED = /^(Optional|ObjectProvider|ObjectFactory|Provider)$/;

const RUN_BY_SPRING: [RegExp, string][] = [
  [/^Bean$/, "Spring bean"],
  [/^Schedule[ds]$/, "scheduled task"],
  [/EventListener$|^ApplicationModuleListener$/, "event listener"],
  [
    /^(Kafka|Rabbit|Jms|Stream|Pulsar)(Listener|Handler)$|^(Message|Subscribe)Mapping$|^ServiceActivator$/,
    "message listener",
  ],
  [/^(Query|Mutation|Subscription|Schema|Batch)Mapping$/, "GraphQL resolver"],
  [/^(Before|After(Returning|Throwing)?|Around|Pointcut)$/, "aspect"],
  [
    /^(ExceptionHandler|InitBinder|ModelAttribute|Autowired|Inject|Resource|Value|(Read|Write|Delete)Operation)$/,
    "Spring callback",
  ],
  [/^(PostConstruct|PreDestroy|(Pre|Post)(Persist|Update|Remove|Load))$/, "lifecycle callback"],
];

/** A bean is filed under the bare names of its types, which `beansOf` then tells apart. */
export function registerBeans({ code }: CodeFile): void {
  for (const bean of code.declarations) {
    if (bean.annotations.length === 0 && !passesOnBases(bean)) continue;
    const isMade = bean.form === "function" && bears(bean, /^Bean$/);
    const types = isMade ? [bean.type ?? bean.value] : bean.form === "class" ? bean.bases : [];
    for (const name of types.map(spelledName)) if (name) register(code, REGISTRY, name, local(bean));
  }
}

/** An abstract type stands between beans and its own bases. */
export function passesOnBases(type: Declaration): boolean {
  return type.bases.length > 0 && !isConcrete(type);
}

export function entryPoints({ code }: CodeFile, program: Program): EntryPoint[] {
  return code.declarations.flatMap((declaration): EntryPoint[] => {
    const target = symbolAt(declaration);
    const names = marksOf(declaration, CONTAINER, program).map(({ name }) => name);
    const kinds = declaration.form === "function" ? RUN_BY_SPRING : [];
    const kind =
      declaration.form === "class" && isComponent(declaration, program)
        ? "Spring component"
        : kinds.find(([mark]) => names.some((name) => mark.test(name)))?.[1];
    return target && kind ? [{ type: "entry", target, kind }] : [];
  });
}

export function injections({ path, code }: CodeFile, program: Program): ImplicitUse[] {
  return code.declarations.flatMap((member) => {
    if (!member.container || member.form === "class" || member.is(Flag.static)) return [];
    const marks = marksOf(member, CONTAINER, program);
    const isAsked = marks.some(({ name }) => INJECTS.test(name) || name === "Bean");
    const isGenerated =
      member.form === "variable" && !member.value && bears(member.container, /^(Required|All)ArgsConstructor$/);
    if (!isAsked && !((member.is(Flag.constructor) || isGenerated) && isComponent(member.container, program)))
      return [];
    // As for any other use, a field's owner is its class.
    const owner = (member.form === "function" && member.key) || member.container.key;
    return (member.form === "function" ? member.parameters : [member]).flatMap((point) =>
      chosenFor(point, path, program)
        .filter((bean) => bean.key !== owner || bean.file !== member.file)
        .map((target): ImplicitUse => {
          const needs = isOptional(point, marks, program) ? undefined : "likely";
          return { owner, line: point.line || member.line, target, role: "use", needs };
        }),
    );
  });
}

function isOptional(point: Declaration, marks: Mark[], program: Program): boolean {
  const outer = spelledName(point.type);
  return (
    COLLECTION.test(outer) ||
    /^(Optional|ObjectProvider)$/.test(outer) ||
    isWaived(point, markNamed("Autowired", marks), program)
  );
}

function isComponent(type: Declaration, program: Program): boolean {
  return isConcrete(type) && marksOf(type, CONTAINER, program).some(({ name }) => COMPONENT.test(name));
}

/** Nothing, where several beans fit and nothing decides between them. */
function chosenFor(point: Declaration, from: string, program: Program): Declaration[] {
  const marks = marksOf(point, CONTAINER, program);
  if (!point.type || markNamed("Value", marks)) return [];
  const outer = spelledName(point.type);
  const isWrapped = point.type.op === "apply" && (COLLECTION.test(outer) || DEFERRED.test(outer));
  const beans = beansOf(isWrapped ? point.type.args.at(-1)! : point.type, from, program);
  const named = (name: string): Declaration[] => beans.filter((bean) => namesOf(bean, program).includes(name));
  const [qualifier] = givenNames(marks, /^(Qualifier|Named|Resource)$/, program);
  if (qualifier) return named(qualifier);
  if (beans.length < 2 || (isWrapped && COLLECTION.test(outer))) return beans;
  const primary = beans.filter((bean) => markNamed("Primary", marksOf(bean, CONTAINER, program)));
  return [primary, named(point.name)].find(({ length }) => length === 1) ?? [];
}

function beansOf(wanted: Expr, from: string, program: Program): Declaration[] {
  const own = program.classOf(wanted);
  const isWanted = (type: Expr | undefined): boolean => {
    if (!type || (own ? program.classOf(type) !== own : program.classOf(type))) return false;
    const differs = (arg: Expr, i: number): boolean => {
      const other = type.op === "apply" ? type.args[i] : undefined;
      return other !== undefined && spelledName(arg) !== "" && spelledName(other) !== spelledName(arg);
    };
    const [given, asked] = [type, wanted].map((one) => program.libraryTypesOf(one)[0] ?? "");
    const isNamesake = !own && given !== asked && given!.includes(".") && asked!.includes(".");
    return (
      !isNamesake && spelledName(type) === spelledName(wanted) && !(wanted.op === "apply" && wanted.args.some(differs))
    );
  };
  const typesOf = (bean: Declaration): (Expr | undefined)[] =>
    bean.form === "function" ? [bean.type ?? bean.value] : bean.bases;
  const below = new Set(
    program.registeredAs(REGISTRY, spelledName(wanted)).filter((bean) => typesOf(bean).some(isWanted)),
  );
  // Type arguments are not followed through a class between.
  for (const type of wanted.op === "apply" ? [] : below) {
    for (const heir of type.form === "class" ? program.registeredAs(REGISTRY, type.name) : [])
      if (typesOf(heir).some((base) => base && program.classOf(base) === type)) below.add(heir);
  }
  return [...(own ? [own] : []), ...below].filter(
    (bean) =>
      (bean.form === "function" || isComponent(bean, program)) &&
      runTogether(from, program.pathOf(bean), program.project),
  );
}

function namesOf(bean: Declaration, program: Program): string[] {
  const marks = marksOf(bean, CONTAINER, program);
  const given = givenNames(marks, bean.form === "class" ? COMPONENT : /^Bean$/, program);
  const usual = bean.form === "function" || /^\p{Lu}{2}/u.test(bean.name) ? bean.name : uncapitalized(bean.name);
  return [...(given.length > 0 ? given : [usual]), ...givenNames(marks, /^Qualifier$/, program)];
}

function givenNames(marks: Mark[], naming: RegExp, program: Program): string[] {
  return marks.flatMap((mark) => (naming.test(mark.name) ? attributeTexts(mark, ["value", "name"], program) : []));
}
