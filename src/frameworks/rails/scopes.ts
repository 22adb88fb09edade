/** What the blocks around a route add to its path, its name and its controller. */
import { type Expr, HOLE } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import { ROOT, type RouterId } from "../../facts/routing.ts";
import { plural, singular } from "../kit/inflections.ts";

interface Resource {
  path: string;
  parameter: string;
  memberName: string;
  collectionName: string;
  isSingle: boolean;
  isShallow: boolean;
}

export interface Scope {
  router: RouterId;
  path: string;
  as: string;
  module: string;
  /** What is left of `path` and `as` for the members of a shallow resource. */
  shallowPath: string;
  shallowAs: string;
  /** The options that routes inherit, such as `controller`, `only` and `shallow`: the innermost first. */
  options: Expr[];
  /** The module of the engine whose routes these are. */
  engine?: string;
  controller?: string | undefined;
  isShallow?: boolean | undefined;
  needsFormat?: boolean | undefined;
  hasProxy?: boolean;
  resource?: Resource;
  level?: "resource" | "nested" | "member" | "collection" | "new";
}

export const TOP: Scope = { router: ROOT, path: "", as: "", module: "", shallowPath: "", shallowAs: "", options: [] };

export const joined = (separator: string, ...parts: (string | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

/** An option's text. One that is given and cannot be read is a `HOLE`, and `nil` is empty. */
export function textOption(args: Expr[], key: string, program: Program): string | undefined {
  const value = program.entryOf(args, key);
  return value && (program.textOf(value) ?? (value.op === "truth" ? "" : HOLE));
}

/** With `format: true`, a path must end in an extension. */
export function needsFormat({ args }: Expr, scope: Scope, program: Program): boolean | undefined {
  const format = program.entryOf(args, "format");
  return format ? program.truthOf(format) : scope.needsFormat;
}

/** The scope inside a call's block. `name` is which resource, where the call lists several. */
export function scopeIn(call: Expr, outer: Scope, program: Program, name = program.textOf(call.args[0])): Scope {
  const option = (key: string): string | undefined => textOption(call.args, key, program);
  const method = call.of!.name;
  const around = outer.level === "resource" && /^(namespace|resources?)$/.test(method) ? at("nested", outer) : outer;
  const scoped = (path: string | undefined, as: string | undefined, module = option("module")): Scope => ({
    ...around,
    path: joined("/", around.path, path),
    as: joined("_", around.as, as),
    module: module?.startsWith("/") ? module.slice(1) : joined("/", around.module, module),
    shallowPath: joined("/", around.shallowPath, option("shallow_path") ?? (around.level === "nested" ? "" : path)),
    shallowAs: joined("_", around.shallowAs, option("shallow_prefix") ?? (around.level === "nested" ? "" : as)),
    controller: option("controller") ?? around.controller,
    isShallow: program.truthOf(program.entryOf(call.args, "shallow")) ?? around.isShallow,
    needsFormat: needsFormat(call, around, program),
  });
  const options = [...call.args.filter(({ op }) => op === "named"), ...outer.options];
  switch (method) {
    case "namespace":
      return {
        ...scoped(option("path") ?? name ?? HOLE, option("as") ?? name, option("module") ?? name ?? HOLE),
        options,
      };
    case "scope": {
      const paths = call.args.filter(({ op }) => op !== "named").map((arg) => program.textOf(arg) ?? HOLE);
      return { ...scoped(option("path") ?? paths.join("/"), option("as")), options };
    }
    case "with_options":
      return { ...scoped(undefined, undefined), options, hasProxy: true };
    case "controller":
      return { ...outer, controller: name ?? HOLE };
    case "shallow":
      return { ...outer, isShallow: true };
    case "member":
    case "collection":
    case "new":
      return at(method, outer);
    case "resource":
    case "resources": {
      const [own, isSingle, inner] = [name ?? HOLE, method === "resource", scoped(undefined, undefined)];
      const called = option("as") ?? own;
      const memberName = isSingle ? called : singular(called);
      const resource = {
        path: option("path") ?? own,
        parameter: option("param") ?? "id",
        memberName,
        collectionName: isSingle || memberName !== called ? called : `${called}_index`,
        isSingle,
        isShallow: !isSingle && inner.isShallow === true,
      };
      return {
        ...inner,
        resource,
        level: "resource",
        controller: option("controller") ?? (isSingle ? plural(own) : own),
      };
    }
    default:
      return outer;
  }
}

/** The scope of a resource's members, of its collection, of its form, or of what is nested in it. */
export function at(level: NonNullable<Scope["level"]>, scope: Scope): Scope {
  const { resource } = scope;
  if (!resource) return scope;
  const isOfOne = level === "member" || level === "nested";
  const base = isOfOne && resource.isShallow ? { ...scope, path: scope.shallowPath, as: scope.shallowAs } : scope;
  const owner = level === "nested" ? resource.memberName : "";
  const parameter = isOfOne && !resource.isSingle ? `:${joined("_", owner, resource.parameter)}` : "";
  const path = joined("/", base.path, resource.path, level === "new" ? "new" : parameter);
  return { ...base, level, path, as: joined("_", base.as, owner) };
}

/** The name of a route whose own part is `own`. */
export function nameIn({ level, as, resource }: Scope, own: string | undefined): string {
  if (level === "collection") return joined("_", own, as, resource?.collectionName);
  if (level === "member" || level === "new")
    return joined("_", own, level === "new" ? "new" : "", as, resource?.memberName);
  return joined("_", as, own);
}
