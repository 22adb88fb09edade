/** What a language's folder tells the resolver about how its files refer to each other, and what it may ask in turn. */
import type { Import } from "./facts.ts";
import type { Installed } from "./installed.ts";
import type { Strictness } from "./strictness.ts";

/** How a language's files refer to each other. */
export interface Linking {
  /** Languages of one family can refer to each other, and share their scopes. */
  family: string;
  /** False where the rules record imports but no calls. */
  calls?: boolean;
  /** A line that uses a `rule`. Any other that spells one has a rule of its own. */
  usesRule?: RegExp;
  resolveImport(request: Import, from: string, project: Project): Resolution;
  /** The stems of files that are imported by their folder's name. */
  folderEntries?: readonly string[];
  /** Starts a specifier, and stands for a folder that it does not spell out. */
  anchor?: RegExp;
  /** The scope in which other files see this file's exports without importing it. */
  sharedScope?(path: string, declaredPackage: string): string;
  /** Further shared scopes that a file sees, nearest first, such as the enclosing namespaces. */
  outerScopes?(path: string, declaredPackage: string): string[];
  /** The registry of names that any file can use without an import. */
  globals?: string;
  /** The files whose exports the build imports into a file by itself. */
  autoImported?(from: string, project: Project): string[];
  /** Whether a file's names in a shared scope can be seen from another. By default they can. */
  sees?(from: string, path: string, project: Project): boolean;
  /** Whether a file is part of the ordinary build. Its declarations are preferred to those of other builds. */
  inOrdinaryBuild?(path: string, condition: string): boolean;
  /** A name that only another system's build declares is a library's in the ordinary one, as no import shows. */
  standIns?: boolean;
  /** Imports paste their files in. Of rival types in a shared scope, one that they reach is meant. */
  includes?: boolean;
  /** Global functions of the standard library, for which a namesake in a namespace must not be taken. */
  libraryNames?: RegExp;
  /** Shared scopes are named by dotted paths that code can spell out, as in `java.util.List`. */
  spelledScopes?: boolean;
  /** Such a path may start from any of the scopes around the code. */
  relativeScopes?: boolean;
  /** Using a type from a shared scope counts as importing its file. */
  implicitImports?: boolean;
  /** An import can bind the name that its target declares for itself; see `Resolution`. */
  importsBindPackages?: boolean;
  /** Members can be declared outside their type: receivers, `impl` blocks, extensions. */
  extensions?: boolean;
  /** Another file sees an extension only through an import, a wildcard or a scope that they share. */
  importedExtensions?: boolean;
  /** It also sees those that are declared in the file of the type that they extend. */
  companionExtensions?: boolean;
  /**
   * Turns on the search for extensions of type parameters and of a library's types. It matches names that libraries
   * often give their own members, which say nothing about a receiver whose type is in doubt.
   */
  commonMembers?: RegExp;
  /** It lists single words too, so that any other word may name an extension of every type. */
  listsCommonWords?: boolean;
  /** On a nullable variable, the member `name` is the hidden member `standIn`, if the type declares that. */
  unwrapping?: { name: string; standIn: string };
  /** Whether `from` sees what another file declares as `private`. Without this, every file does. */
  sharesPrivate?(from: string, path: string, project: Project): boolean;
  /** Bases have a `Placement`, and a class's methods are apart from those of its instances. */
  mixins?: boolean;
  /** A class may stand for a collection of its instances, and then has a static `ELEMENT`. */
  classesHoldItems?: boolean;
  /** Of inherited members, the one that is the fewest bases away wins. */
  shallowestFirst?: boolean;
  /** A loop can run over a function, which hands each item to the callback that it takes. */
  iteratorFunctions?: boolean;
  /** Of several files that declare one name in a shared scope, those that the build puts first for `from`. */
  preferred?(from: string, paths: string[], project: Project): string[];
  /** What a member may be called where another language of the family declares it: a getter for a property, and back. */
  accessorNames?(name: string, space: number): string[];
  /** A call passes over what does not take its arguments: an extension, and with `factory`, a receiver or a constructor. */
  applicableCallees?: { factory?: string };
  /** Naming a function that needs no arguments calls it. */
  bareCalls?: boolean;
  /** A type implements every interface whose methods it has. */
  structural?: boolean;
  /** An interface with one method is a function type. */
  functionalInterfaces?: boolean;
  /** Calling a type converts to it, and constructs nothing. */
  conversions?: boolean;
  /** Overloads are chosen among inherited methods too, instead of being hidden by a subclass's. */
  inheritedOverloads?: boolean;
  /** Argument labels are part of a function's name, so a call whose labels differ means another function. */
  labels?: boolean;
  /** The library's type for an optional, whose `members` hide those of what a `Flag.optional` declaration holds. */
  optionals?: { type: string; members: readonly string[] };
  /** A bare name means what the file or its imports declare before it means an inherited member. */
  inheritsLast?: boolean;
  /** A wildcard import takes the names in the variable `list`. Without one, it takes all but the `unlisted`. */
  wildcards?: { list: string; unlisted: RegExp };
  /** The export that is the whole module, unless the module declares it. */
  defaultExport?: string;
  /** A function's members that call it, and those that give the same function again. */
  functionMembers?: { calling: readonly string[]; binding: readonly string[] };
  /** The method that calling an instance runs, and the one that a subscript runs. */
  operators?: { call?: string; index?: string; iterate?: string };
  /** The member type whose members a type also has, as a guard has those of what it guards. */
  delegate?: string;
  /** Names that need no import and are certainly the language's own. A call on any other unresolved name is a guess. */
  builtIns?: RegExp;
  /** Whether a name that nothing is seen to declare must be a library's. */
  isLibraryName?(name: string, project: Project): boolean;
  /** The dotted name of a library's type that any value has. */
  anyType?: RegExp;
  /** The facts name a function with its arity, as in `total/2`. */
  namesArity?: boolean;
  /** The name of a type or function may be spelled in any case. */
  ignoresCase?: boolean;
  /** Programs keep their own values in the fields of a library's objects, as in `request.user`. */
  openObjects?: boolean;
  /** A base's abstract method yields to one with a body in a later base. */
  concreteFirst?: boolean;
  closed?: Strictness;
  installed?: Installed;
  /** A file under `grammars/` that declares the library types whose type arguments matter, such as lists and maps. */
  library?: string;
  /** The declarations in `library` that stand for members of packages, by their dotted names. */
  libraryMembers?: ReadonlyMap<string, string>;
}

export type Resolution =
  | {
      /** The files that the import depends on. */
      files: string[];
      /** The files whose exports it gives, if not those. */
      holders?: string[];
      /** The shared scope that holds its names instead. */
      scope?: string;
      /** `files` are all of that scope, and so the same for every importer. */
      isWholeScope?: boolean;
      /** Further modules and types whose members it gives. */
      others?: Resolution[];
      /** Members to follow from there to what was imported. */
      members?: string[];
      /** The same, where they are found by the name that is wanted. */
      holdersOf?(name: string): string[];
      /** Exports that the import leaves out. */
      hidden?: string[];
      /** The import binds the name that the target declares for its package. */
      bindsPackage?: boolean;
      /** Finds a member that is a module of its own. */
      submodule?(name: string): Resolution | undefined;
      /** Where those that it does not export are, each named as its file or folder is. */
      submoduleFolders?(): string[];
    }
  /** `builtin` names the declaration in the language's `library` that stands for what was imported. */
  | {
      package: string;
      builtin?: string;
      /** No import names the package: it is only what is left when the project does not declare a name. */
      isAssumed?: boolean;
    }
  | undefined;

/** What import resolution may ask. Every question is recorded, so that a changed answer relinks the asker. */
export interface Project {
  /** The name of the root folder, which matters where the root is itself a package. */
  readonly name: string;
  has(path: string): boolean;
  hasFolder(path: string): boolean;
  /** The files directly in a folder; the root is "". */
  list(folder: string): string[];
  /** The folders directly in one. */
  folders(folder: string): string[];
  /** Every file with this base name. */
  named(name: string): string[];
  /** Every path to a file that ends in these whole names. Symbolic links can give one file several. */
  endingWith(tail: string): string[];
  /** Where a path leads. The other questions follow the project's symbolic links by themselves. */
  realPath(path: string): string;
  /** The files that declare a name in a shared scope of this family; with no name, every file in the scope. */
  declaring(scope: string, name?: string): string[];
  /** The package that a file declares. */
  packageOf(path: string): string | undefined;
  /** A manifest's text, even if it is ignored. */
  read(path: string): string | undefined;
  /** Computes something once from the answers above. */
  cached<T>(key: string, compute: () => T): T;
  /** The same where that takes many of them, which are then recorded once for all who ask. */
  shared<T>(key: string, compute: () => T): T;
}
