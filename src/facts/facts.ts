/**
 * What extraction says about one file. Facts depend only on the file's text and the extractor's version.
 *
 * @module
 */

/** Raise this with any change to what a file's text gives: older facts are then extracted again. */
export const EXTRACTOR_VERSION = 4;

export const KINDS = [
  "class",
  "interface",
  "struct",
  "enum",
  "type",
  "module",
  "function",
  "method",
  "field",
  "constant",
  "variable",
  "macro",
  "key",
  "section",
  "table",
  "rule",
  "component",
] as const;
export type Kind = (typeof KINDS)[number];

export function isType(kind: Kind): boolean {
  return kind === "class" || kind === "interface" || kind === "struct" || kind === "enum" || kind === "type";
}

export function isCallable(kind: Kind): boolean {
  return kind === "function" || kind === "method";
}

/** From `start` up to, not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

interface SymbolOffsets {
  span: Range;
  /** Undefined if its head does not spell its name. */
  name: Range | undefined;
  body: Range | undefined;
}

export interface SymbolFact {
  name: string;
  qualified: string;
  kind: Kind;
  start: number;
  end: number;
  signature: string;
  doc: string;
  /** The index of the symbol that this one is nested in, or -1. A parent comes before its children. */
  parent: number;
  /** Unique in the file, never 0, and stable while the kind, the qualified name and the ordinal among overloads are. */
  key: number;
  /** Only where they were asked for, and a grammar reads the file. */
  offsets?: SymbolOffsets;
  /** Only in a whole outline: what else a path may call it, such as an item's position or an element's tag. */
  aliases?: string[];
  /** Only in a whole outline: why a listing leaves it out. The `bulk` is listed on request, and a `detail` never. */
  folded?: "bulk" | "detail";
}

/** The part of the facts that is shown to people. */
export interface Outline {
  /** In source order. */
  symbols: SymbolFact[];
  /** First and last lines of the module's doc, its package clause and its imports. */
  header: [number, number][];
  /** Why the symbols may be incomplete, such as `syntax error at line 3`. */
  problem?: string;
}

/** The part of the facts that the graph reads. */
export interface Code {
  /** The package or namespace that the file says it belongs to. */
  package: string;
  /** When the file is compiled, as it says itself; empty for always. */
  condition: string;
  /** A syntax error may have hidden some of its declarations. */
  isIncomplete?: boolean;
  /** For a framework: nothing is left out as opaque, and sites keep what they are `within`. */
  isKeptWhole?: boolean;
  imports: Import[];
  /** Every declaration that another file can name: members of the module, of a type or of an extension. */
  declarations: Declaration[];
  /** Modules or types whose members this file can use unqualified. */
  opened: Expr[];
  /** Modules whose members are also this module's. */
  reexported: Expr[];
  /** In turn, a variable, field or function and a value that it is assigned or returns. Packed only if `isKeptWhole`. */
  flows?: Expr[];
  sites: Site[];
  /** Only where types are `structural`, and only `check` reads them. */
  conversions?: Conversion[];
}

/** A value is stored or returned as what may be an interface. Arguments are not listed, since calls hold those. */
export interface Conversion {
  given: Expr;
  /** A value of the type that it must have. An `index` into a struct is the field at that position. */
  wanted: Expr;
  line: number;
}

export function emptyCode(): Code {
  return { package: "", condition: "", imports: [], declarations: [], opened: [], reexported: [], sites: [] };
}

/** A place where a grammar read one of the words that were asked for. */
export interface Token extends Range {
  isComment: boolean;
  /** The nodes around it, the innermost first. */
  nodes: (Range & { type: string; field: string | undefined })[];
}

export interface Facts extends Outline {
  code?: Code;
  tokens?: Token[];
}

export interface Import {
  /** The specifier as written. */
  module: string;
  /** A name taken from the module, where that can change which file is meant (`from package import module`). */
  name: string;
  /** For the language's own resolver, such as `require` against `import`. */
  style: string;
  /** 0 for one that the source only implies, which makes no edge. */
  line: number;
}

export const ROLES = ["call", "import", "extends", "overrides", "use", "request"] as const;
/** Packed in a role's place for a site outside the ordinary build, whose role and build then follow. */
export const ROLE_FOLLOWS = 7;
export type Role = (typeof ROLES)[number];

/** A place where the code names something. A `request` in markup is its path, `named` for its method. */
export interface Site {
  expr: Expr;
  line: number;
  role: Role;
  /** The key of the enclosing type or function, or 0 for the file. */
  owner: number;
  /** By default, the ordinary one. */
  build?: Build | undefined;
  /** The innermost function around it, named or not. It is packed only if the code `isKeptWhole`. */
  within?: Declaration | undefined;
  /** Its range in the text that was parsed. Neither this nor `name` is packed. */
  parsed?: Range;
  /** Where the file spells its name, if offsets were asked for. */
  name?: Range | undefined;
}

/** Where a name is looked up: one name may be a type, a variable and a function at once. */
export const Space = { type: 1, variable: 2, function: 4, value: 6, any: 7 } as const;
/** Added to a name's space: only the language's library can declare it. */
export const LIBRARY_ONLY = 8;

export const FORMS = ["variable", "function", "class", "alias", "typeAlias", "typeParameter", "extension"] as const;
export type Form = (typeof FORMS)[number];

export const Flag = {
  /** A member of the module: other files can import it, or see it through a shared scope. */
  exported: 1,
  static: 2,
  /** A parameter that takes the remaining arguments; its `type` is that of the whole list. */
  rest: 4,
  optional: 8,
  /** A function that is read like a field. */
  getter: 16,
  async: 32,
  constructor: 64,
  /** A parameter that the receiver fills, such as Python's `self`; or an extension's first type parameter, which its type fills. */
  receiver: 128,
  /** A class that is its own only instance: an object literal, a namespace, a singleton. */
  object: 256,
  /** A type whose methods are contracts. */
  interface: 512,
  /** A function without a body, whose definition elsewhere is the better target. */
  prototype: 1024,
  /** Not inherited, and not seen through a wildcard import. */
  private: 2048,
  /** A function whose result says whether its first argument is of its `type`. */
  guard: 4096,
  /** A parameter that can only be given by its name, or only by its position. */
  keywordOnly: 8192,
  positionalOnly: 16384,
  /** A parameter that takes the remaining named arguments. */
  keywordRest: 32768,
  /** A function that yields. */
  generator: 65536,
  /** A member that a subtype must implement, or a class that need not implement such members. */
  abstract: 131072,
  /** A variable that its own file assigns again, or a list or a map whose items it changes. */
  reassigned: 262144,
  /** Not in the ordinary build; see `Build`. */
  optionalBuild: 1 << 28,
  foreign: 1 << 29,
  /** In a namespace, and so also declared as `namespace::name`. */
  namespaced: 1 << 30,
  /** A variable whose type may be absent; see `Linking.unwrapping`. */
  nullable: 1 << 20,
  /** One of the parts of a type, which may be in any files that see each other. */
  partial: 1 << 21,
  /** A type or an extension in another shared scope than its file, which its `value` names. */
  ownScope: 1 << 22,
  /** A field of each instance that is declared with a type and no value. */
  unset: 1 << 26,
  /** A type with a base that could not be read. */
  incomplete: 1 << 24,
  /** An alias under which any file, in any language, can find what it stands for; see `registered`. */
  registered: 1 << 25,
} as const;

/** Which builds compile some code: the ordinary one, those with some option, or only those for another system. */
export const Build = { ordinary: 0, optional: 1, foreign: 2 } as const;
export type Build = (typeof Build)[keyof typeof Build];

export function buildOf(declaration: Declaration): Build {
  return declaration.is(Flag.foreign)
    ? Build.foreign
    : declaration.is(Flag.optionalBuild)
      ? Build.optional
      : Build.ordinary;
}

/** The `operand` of each namespace in sight of a name. `none` shuts out all but the global one. */
export const Opened = { enclosing: 0, used: 1, none: 2 } as const;

/** Who may use a declaration. `internal` is its package, module or assembly, and `private` its type or its file. */
export const VISIBILITIES = ["public", "protected", "internal", "private"] as const;
export type Visibility = (typeof VISIBILITIES)[number];

/** Where a base stands in the search for members. Any but the usual one is given as a `named` base. */
export const Placement = { after: "", before: "before", static: "static" } as const;

/** Stands in a `text` for each part that is computed. */
export const HOLE = "\0";

/** The member name under which a type declares what calling one of its instances does. */
export const CALL = "()";
/** The same for `new`. */
export const CONSTRUCT = "new()";
/** The same for a subscript. */
export const INDEX = "[]";
/** The field or method whose type an instance gives when it is iterated over. */
export const ELEMENT = "__element__";
/** The field whose type an instance gives when it is awaited. */
export const AWAITED = "__awaited__";
/** The library's type that stands beside a value in a union, for a pointer whose own members hide the value's. */
export const POINTER = "__Pointer__";
/** The named argument that lists the calls in a call's block, where their nesting matters. */
export const BLOCK = "&";
/** The export that stands for the whole module, as `module.exports = x` does. */
export const WHOLE = "=";
/** The export under which a template or a component file declares the symbol that stands for all of it. */
export const COMPONENT = "<>";
/** The type under which such a file, or a component's options, say what attributes its tags take. */
export const PROPS = "<props>";
/** The `operand` of a `union` of types that a value has all of. */
export const INTERSECTION = 1;

/** Something that a name can be bound to. Anonymous functions and object shapes are declarations too. */
export class Declaration {
  name: string;
  form: Form;
  space: number;
  flags = 0;
  visibility: Visibility = "public";
  /** Only the file that is being linked may use it: an edit moves other files' lines, and relinks no one. */
  line = 0;
  /** The id of its file, once the graph has loaded it. */
  file = 0;
  /** The key of its symbol, or 0 if it has none. */
  key = 0;
  /** The class or extension that it is a member of. */
  container: Declaration | undefined = undefined;
  /** A variable's declared type, a function's result, a type parameter's bound, or what is aliased or extended. */
  type: Expr | undefined = undefined;
  /** A variable's initial value, what a function returns, a type parameter's default, the interface that an extension implements, or an object literal's entries. */
  value: Expr | undefined = undefined;
  parameters: Declaration[] = NO_DECLARATIONS;
  generics: Declaration[] = NO_DECLARATIONS;
  bases: Expr[] = NO_EXPRS;
  /** Its decorators, annotations and attributes: each a name, or a call of one. A constructor may have its `new` of a base. */
  annotations: Expr[] = NO_EXPRS;
  /** For `pack.ts`. */
  serial = 0;

  constructor(name: string, form: Form, space: number) {
    this.name = name;
    this.form = form;
    this.space = space;
  }

  is(flag: number): boolean {
    return (this.flags & flag) !== 0;
  }

  /** The shared scope that it is in, given that of its file. */
  scopeIn(ofFile: string | undefined): string | undefined {
    return this.is(Flag.ownScope) ? this.value!.name : ofFile;
  }
}

export const OPS = [
  "unknown",
  /** `name` in `space`, bound nowhere in this file. `of` may be a chain of the namespaces in sight; see `Opened`. */
  "name",
  /** One of `declarations`: overloads, or the assignments that can reach here. */
  "local",
  /** `name` as a member of the enclosing `declarations[0]`, or of `args[0]` if that is given, else `of`. */
  "implicit",
  /** `of.name`, in `space`. If `of` is an interface, `args` may hold the type whose implementation of it is meant. */
  "member",
  /** `of(args)`. Where they are written as several lists, `operand` is the length of the first. */
  "call",
  /** `new of(args)`. */
  "new",
  /** The argument or entry `name=of`. A key that is computed is in `args`. */
  "named",
  /** The instance of `declarations[0]` that a method runs on. For a lambda that turns out to have none, `of`. */
  "self",
  /** The same, seen as its bases: those after the type `of`, if there is one. With `operand` 1, its class. */
  "super",
  /** A value of the type `of`. */
  "instance",
  /** The type of the value `of`. */
  "typeof",
  /** `of<args>`. */
  "apply",
  /** What import number `importNumber` gives. */
  "module",
  /** What iterating over `of` gives. */
  "element",
  /** `of[args]`; `position` is the subscript if that is a number, else -1. */
  "index",
  "await",
  /** Any of `args`. */
  "union",
  "tuple",
  /** The type that the call `of` expects of argument number `position`, or of the one called `name`. `args[0]` is the expected result. */
  "argument",
  /** Parameter number `position` of a function that is expected to be an `of`; -1 is its receiver. */
  "parameter",
  /** The result of such a function. */
  "result",
  /** `of`, where the test `args[0]` has passed: a type, or a call of a guard. */
  "narrow",
  /** The string `name`, with a `HOLE` for each of `args`; see also `formatted`. Its type is that of `of`. */
  "text",
  /** A list or a map that is written out as `args`; a map's are `named`. Its type is that of `of`. */
  "list",
  /** The arguments or items in `of`, however many. `position` is -1 if they are named ones. */
  "spread",
  /** What the framework `name` fills in. `args` are for its own rules. Where it is not in use, `of`. */
  "supplied",
  /** True if `operand` is 1, else false. Its type is that of `of`. */
  "truth",
  /** Whatever any file has registered under `name`, else `of`. */
  "registered",
] as const;
export type Op = (typeof OPS)[number];

/** A value or a type, reduced to what resolving names needs. One shape serves every `op`; see `OPS`. */
export class Expr {
  op: Op;
  of: Expr | undefined;
  name: string;
  /** Read it as `space`, `position` or `importNumber`, whichever its `op` has. */
  operand: number;
  /** The id of its file, once the graph has loaded it. */
  file = 0;
  args: Expr[] = NO_EXPRS;
  declarations: Declaration[] = NO_DECLARATIONS;
  /** For `pack.ts`. */
  serial = 0;

  constructor(op: Op, of?: Expr, name = "", operand = 0) {
    this.op = op;
    this.of = of;
    this.name = name;
    this.operand = operand;
  }

  /** Where a name or a member is looked up: a `Space`, perhaps with `LIBRARY_ONLY`. */
  get space(): number {
    return this.operand;
  }

  get position(): number {
    return this.operand;
  }

  /** Its place in the file's `imports`. */
  get importNumber(): number {
    return this.operand;
  }
}

const NO_EXPRS: Expr[] = [];
const NO_DECLARATIONS: Declaration[] = [];
export const UNKNOWN: Expr = new Expr("unknown");
