/**
 * What a folder under `src/frameworks` tells the engine, and what it may ask in turn.
 *
 * A framework's rules see facts, never syntax. Each question that they ask is recorded as the resolver's own are, so an
 * updated index still equals a fresh one.
 *
 * @module
 */
import type { Code, Declaration, Expr, Role } from "./facts.ts";
import type { Project } from "./linking.ts";
import type { RoutingFact } from "./routing.ts";

export interface Framework {
  /** The folder's name. */
  name: string;
  /** As its makers write it. */
  title: string;
  /** What its rules find, in a word or two each, for the manual's table. */
  covers: string[];
  /** The family of languages that it is used from. */
  family: string;
  /** Whether a file shows that the project uses it. Until one does, `link` and `supply` never run. */
  isUsedBy(file: CodeFile): boolean;
  /** Whether its rules have anything to say about a file. */
  concerns(file: CodeFile): boolean;
  /** Runs as a file is extracted, and sees no other. It calls `register` for what the file puts into registries. */
  register?(file: CodeFile): void;
  /** Runs at the same time. It gives `supplied` values to what the framework fills in. */
  markSupplied?(file: CodeFile): void;
  /** What one of those holds: an expression from any file's facts. */
  supply?(request: Expr, program: Program): Expr | undefined;
  /**
   * A member that the framework adds to one of the project's classes; see `kit/members.ts`. It is asked whenever the
   * class and its bases in the project declare no such name, so it should first test what is cheap.
   */
  addedMember?(wanted: WantedMember, program: Program): Declaration | undefined;
  /** What a call of a library's function gives. `name` is the function's full name, or empty if that is not known. */
  resultOf?(name: string, call: Expr, program: Program): Expr | undefined;
  /** A file under `src/frameworks` that declares its types whose arguments matter, as a language's `library` does. */
  library?: string;
  /** The uses that the framework makes on a file's behalf. */
  link?(file: CodeFile, program: Program): ImplicitUse[];
  /** What a file adds to the project's routes, the requests that it sends, and its entry points. */
  routing?(file: CodeFile, program: Program): RoutingFact[];
  /** Its rules need the parameters about which nothing is known, and the function that each site is `within`. */
  keepsWhole?: boolean;
  /**
   * The name of a function that is written as the next argument of a call, which makes it a symbol. It is asked during
   * extraction in every file of the family, so the call's names are not bound yet, and it has only its earlier `args`.
   * Of the file's `code`, only the imports so far are of use. If the call is itself an argument, that is of `around`.
   */
  inlineName?(call: Expr, code: Code, around?: Expr): string | undefined;
  /**
   * The files that it reads settings from, and what it calls the key at the end of a chain; see `kit/settings.ts`.
   * Every project's paths are tested, so `files` should match few.
   */
  settings?: { files: RegExp; nameOf(keys: string[], path: string): string | undefined };
  /** Its rules also run for files of settings, which have keys but no other code. */
  readsSettings?: boolean;
  /** For a file that is run without being imported: which files it is run for. */
  loadsFor?(path: string): ((other: string) => boolean) | undefined;
}

export interface CodeFile {
  path: string;
  code: Code;
}

export interface WantedMember {
  type: Declaration;
  name: string;
  space: number;
  /** It is asked of the class itself, and not of an instance. */
  isStatic: boolean;
}

export interface ImplicitUse {
  /** The key of the symbol that makes it, or 0 for the file. */
  owner: number;
  line: number;
  target: Declaration;
  role: Role;
  /** The line fails without this very target, though it may not spell it and may have others. For a `certain` one, its file spells the target's. */
  needs?: "certain" | "likely" | undefined;
  /** By which rule a name leads to the target, and how to spell that out. A rename that would lose the use says it. */
  convention?: string | undefined;
}

export interface Program {
  readonly project: Project;
  /** The full name of what an expression names outside the project, whatever it was imported as: `pytest.fixture`. */
  libraryName(expr: Expr): string | undefined;
  /** The same, or for a bare name, each that the file's wildcard imports of libraries may give it. */
  possibleNames(expr: Expr): string[];
  /** The same for the type of a value, or for the library's bases of the project's class that it is or has. */
  libraryTypesOf(value: Expr): string[];
  /** The project's class that a value is an instance of, or that it names. */
  classOf(value: Expr): Declaration | undefined;
  /** Each of the project's classes that it may be. */
  classesOf(value: Expr): Declaration[];
  /** The function or class that an expression stands for, through variables; else the variable that it names. */
  definitionOf(expr: Expr): Declaration | undefined;
  /** The variable, field or parameter that an expression names, through imports. */
  holderOf(expr: Expr): Declaration | undefined;
  /** All that is registered under a name, in any file or in those at `paths`. */
  registeredAs(registry: string, name: string, paths?: string[]): Declaration[];
  /** The files that register a name, by path. None of them is read. */
  filesRegistering(registry: string, name: string): string[];
  /**
   * The text of a string, through constants, templates, joins and the functions that return it. What is not known of it
   * is a `HOLE`, unless `otherwise` gives a text for that part.
   */
  textOf(expr: Expr | undefined, otherwise?: (part: Expr) => string | undefined): string | undefined;
  /** The expression that gave a value, through the variables and fields that have only held it. */
  originOf(expr: Expr): Expr;
  /** The project's one function that an expression stands for, named or not. */
  functionOf(expr: Expr): Declaration | undefined;
  /** An expression from the body of `callee`, with the arguments and the receiver of one call put in. */
  inCall(call: Expr, callee: Declaration, expr: Expr): Expr;
  /** The items of a list that is written out, through constants. */
  itemsOf(expr: Expr | undefined): Expr[] | undefined;
  /** Whether it is `true` or `false`, through constants. */
  truthOf(expr: Expr | undefined): boolean | undefined;
  /**
   * What a map, an object or a call's `args` hold under a key, through constants and spreads. Undefined if there is no
   * such entry, and `UNKNOWN` if that cannot be told.
   */
  entryOf(holder: Expr | Expr[] | undefined, key: string): Expr | undefined;
  pathOf(declaration: Declaration): string;
  /** What a file offers to its importers, by the name that they see, through its own imports and wildcards. */
  exportsOf(path: string): Map<string, Declaration>;
  /** One of those, which is far cheaper to find. */
  exportOf(path: string, name: string): Declaration | undefined;
  /** A class, then its bases in the project, nearest first. */
  lineageOf(type: Declaration): Declaration[];
  /** A class's members, then those that it inherits from the project's classes. */
  membersOf(type: Declaration): Declaration[];
  /** The file that a module's name would lead to, if `from` imported it. */
  moduleNamed(name: string, from: string): string | undefined;
  /** What a framework's `library` declares under a name. */
  declaredIn(library: string, name: string): Expr;
  /** Computes something once for the file that is being linked. */
  once<T>(key: string, compute: () => T): T;
  /** The same for all files, by the program that is passed. The result must be plain data, and no declaration. */
  shared<T>(key: string, compute: (program: Program) => T): T;
}
