/** A model and its factory find each other by their names, unless they say otherwise. */
import { local, spelledName } from "../../facts/expr.ts";
import type { Declaration, Site } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program } from "../../facts/framework.ts";
import { receiverOf } from "../kit/calls.ts";
import { classesNamed, shortName } from "../kit/php.ts";
import { isModel } from "./eloquent.ts";

const NEEDED = {
  role: "use",
  needs: "likely",
  convention:
    "a model's name gives its factory and its table, so add `newFactory()` and `$table` to the model, and `$model` to the factory",
} as const;

/** For `Post::factory()`. */
export function factoryUses({ expr: call, owner, line }: Site, from: string, program: Program): ImplicitUse[] {
  const receiver = receiverOf(call);
  const model = receiver && isModel(receiver, program) ? program.classOf(receiver) : undefined;
  if (!model) return [];
  const below = model.name.replace(/^.*\\Models\\|^[^\\]*\\/, "");
  const target =
    spelling(model, /^(newFactory|factory|UseFactory)$/, program) ??
    classesNamed(`Factories\\${below}Factory`, from, program)[0];
  return target ? [{ owner, line, target, ...NEEDED }] : [];
}

export function modelUses({ path, code }: CodeFile, program: Program): ImplicitUse[] {
  const factory = code.declarations.find(({ bases }) => bases.some((base) => spelledName(base).endsWith("Factory")));
  if (!factory || !program.libraryTypesOf(local(factory)).some((base) => base.endsWith("\\Factories\\Factory")))
    return [];
  const below = factory.name.replace(/^.*\\Factories\\|Factory$/g, "");
  const target =
    spelling(factory, /^(model|modelName|UseModel)$/, program) ??
    [`Models\\${below}`, `App\\${shortName(below)}`].flatMap((name) => classesNamed(name, path, program))[0];
  return target ? [{ owner: factory.key, line: factory.line, target, ...NEEDED }] : [];
}

/** The member that says otherwise, or the class if an attribute does. A comment's tag has no key. */
function spelling(type: Declaration, names: RegExp, program: Program): Declaration | undefined {
  if (type.annotations.some((mark) => names.test(spelledName(mark)))) return type;
  return program.membersOf(type).find(({ key, name }) => key !== 0 && names.test(name));
}
