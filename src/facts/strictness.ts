import type { Lines } from "../base/lines.ts";
import type { Declaration, Expr } from "./facts.ts";
import type { Project } from "./linking.ts";

/** A class with its own members. */
export interface Ancestor {
  type: Declaration;
  members: Declaration[];
}

export interface ImpliedParameter {
  name: string;
  flags: number;
}

export interface ComponentTag {
  /** The line of each attribute, by the prop that it gives. */
  given: Map<string, number>;
  /** What it may give in other ways, as its content does. */
  implied: string[];
  isSpread: boolean;
}

/** How tags give a component its props. */
export interface Components {
  /** The paths that may hold a tag. */
  files: RegExp;
  /** Those that start on a line. */
  tagsNamed(name: string, line: number, lines: Lines, path: string): ComponentTag[];
  /** For one that declares no `PROPS`: their type or a `list` of them, or the component that it hands them on to. */
  sourceOf(component: Declaration): { props: Expr } | { wrapped: Expr; isSame: boolean } | undefined;
  /** The library's generics that keep a type's members as they are, and those that make each optional. */
  mapped: { same: RegExp; optional: RegExp };
  /** The member that gives props their defaults. */
  defaults: string;
}

/** Which names a file has to declare or import. */
interface ImportRules {
  files: RegExp;
  /** By default, all. */
  judged?: RegExp;
  /** Those that need neither, besides `globals`. */
  ambient?: RegExp;
  /** There are no others, so one can be proven to lack its import. */
  isExact?: boolean;
  /** The text of a file that may come by any name in a way that the facts do not show. */
  opening?: RegExp;
  /** A line on which a name may not be what the grammar took it for. */
  misread?: RegExp;
  /** A line that binds a name further out than the facts say. */
  binding?(name: string): RegExp;
  /** Whether another file may declare a name for all to see, which the facts do not show. */
  declaresGlobal?(name: string, path: string, text: () => string): boolean;
}

/** What a language forbids, which decides what can be proven broken. Without it, nothing is. */
export interface Strictness {
  /** The facts hold every member of a type. Not where a library may add members to any type. */
  types?: boolean;
  /** The paths of modules whose exports the facts all hold. */
  modules?: RegExp;
  /** Whether one of those may have other exports after all. */
  isDynamicModule?(path: string, text: string): boolean;
  /** Members that every type or module has without declaring them. */
  everywhere?: RegExp;
  /** Members that libraries often give a type unseen, those of `finite` bases and of `inertAnnotations` among them. */
  supplied?: RegExp;
  /** The full names of libraries' bases that add only `supplied` members. */
  finite?: RegExp;
  /** An import brings all of a library's extensions. Those of the libraries that this matches are `supplied`. */
  platform?: RegExp;
  /** Matches the text of a file in which a macro may declare anything. */
  macros?: RegExp;
  /** Matches the line of an import that can only mean a file of the project. */
  ownImport?: RegExp;
  /** The parameters of the constructor that the language gives the first of `lineage`, besides its own, if it does. */
  impliedConstructor?(lineage: Ancestor[]): ImpliedParameter[] | undefined;
  /** Only a static method can be called through its type, and with `apart`, it cannot be through an instance. */
  statics?: "through-type" | "apart" | undefined;
  /** A parameter needs no argument where a type argument makes it `void`. */
  voidable?: boolean;
  /** Annotations that add no members, as any other may. */
  inertAnnotations?: RegExp;
  /** Members that answer for any name. */
  catchAll?: RegExp;
  /** The full names of libraries' bases and annotations that add no member and change no signature. */
  plain?: RegExp;
  /** An import that resolves nowhere cannot be a library's. It is missing, unless a build may make what this matches. */
  generated?: RegExp;
  /** The paths that a compiler checks against declared types. */
  typed?: RegExp;
  /** A name must be declared, imported or one of `globals`. */
  boundNames?: boolean;
  /** Names that the language supplies, which a project may have declared for itself. */
  globals?: RegExp;
  imports?: ImportRules;
  /** Whether a type at the top of a file will be looked for in another. */
  misfiled?(type: Declaration, path: string, project: Project): "certain" | "likely" | undefined;
  /** The paths in which a call must fit its signature. */
  arity?: RegExp;
  /** More arguments than parameters are allowed. */
  surplus?: boolean;
  /** Named arguments to a function that has no such parameters are one map. */
  namedAsMap?: boolean;
  /** One call may give all the arguments of another. */
  manyResults?: boolean;
  components?: Components;
  /** An annotation may replace the function that it marks. */
  decorators?: boolean;
  /** A class that lacks an abstract member is refused where it is declared. */
  contracts?: boolean;
  /** The language's own types, less those that are only another name for one. */
  distinctTypes?: RegExp;
  /** By the name of a standard interface, the method that every implementation must have. */
  duties?: ReadonlyMap<string, string>;
  /** Where privacy goes by files instead: whether `from` may use what `path` keeps private. */
  seesPrivate?(from: string, path: string): boolean;
  /** A type may let others use its private members, which the facts do not show. */
  friends?: boolean;
  /** Visibility is enforced: by the using `type`; by that and its `package`; or only by forbidding a `receiver`. */
  privacy?: "type" | "package" | "receiver";
}
