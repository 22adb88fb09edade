/** What a folder under `grammars/` tells the engine. The engine knows no language beyond this. */

import type { Lines } from "../base/lines.ts";
import type { Expr, Facts, Kind } from "../facts/facts.ts";
import type { Linking } from "../facts/linking.ts";
import type { Extractor } from "./extractor.ts";
import type { Node, Range } from "./node.ts";
import type { MemberAccess } from "./scope.ts";

/**
 * Handles one type of node, and visits whichever of its children matter. It returns the node's value or type, if it
 * has one. `expected` is the type that the surrounding code wants, which is how a callback learns its parameters.
 */
export type Rule = (node: Node, x: Extractor, expected?: Expr) => Expr | void;
export type Rules = Readonly<Record<string, Rule>>;

/** A pinned tree-sitter grammar. The build fetches the package, checks it and keeps only this file. */
export interface GrammarSource {
  /** Names the packed asset. */
  name: string;
  package: string;
  version: string;
  file: string;
  /** Of the wasm file. */
  sha256: string;
  /** Where the package only bundles the grammar: its own repository, licence and copyright. */
  origin?: string;
}

export interface Syntax {
  grammar: GrammarSource;
  /** A node without a rule has its children visited. */
  rules: Rules;
  /** The rules for nodes in a type's position; those missing here fall back to `rules`. */
  types?: Rules;
  /** Parents that belong to a definition's span, such as an export statement. */
  wrappers?: readonly string[];
  /** Decorators and attributes: inside a definition's span, but outside its signature. */
  annotations?: readonly string[];
  /** By default, the node types whose names end in `comment`. */
  comments?: readonly string[];
  members?: MemberAccess;
  /** Where indentation makes blocks: their node type, what stands in an empty one, and the strings that move with them. */
  offside?: { block: string; filler: string; isDocstring(node: Node): boolean };
  /** Valid files often have errors (macros, gaps in the grammar), so only widespread damage is worth repairing. */
  lenient?: boolean;
  /** Its text may not be the program that runs, so errors are not reported. */
  unchecked?: boolean;
  /** Rewrites the text before parsing, keeping every line where it is. */
  prepare?(text: string): string;
  /** Like `respell`, but always: for what the grammar misreads without an error. */
  disguise?(text: string): string;
  /** Tried after an error: disguises names that the grammar refuses, moving no offset. Only the parser sees the result. */
  respell?(text: string): string;
  /** `prepare` guesses, so errors that the text as written does not have are no fault of the file. */
  guesses?: boolean;
}

/** A range of a file that is in another language. All the regions of one guest are parsed as one text. */
export interface Region extends Range {
  guest: Syntax;
  /** The file holds the code in escaped form, so signatures quote what is parsed. */
  isEscaped?: boolean;
  /** Glue: code that is not in the file, and makes the range a part of a valid program. It gives facts like any code. */
  before?: string;
  after?: string;
  /** A template fills it in, so it need not be valid as it stands. See `sketchOf`. */
  isSketch?: boolean;
}

/** A scanner's own facts, and the regions that it leaves to its guests. */
export interface Scanned extends Facts {
  regions?: Region[];
}

export interface Language {
  /** The folder's name. */
  name: string;
  /** What else people call it, besides its extensions. */
  aliases?: readonly string[];
  /** Its own words for kinds of symbol. */
  kindWords?: Readonly<Record<string, Kind>>;
  /** In lower case, with the dot. */
  extensions: readonly string[];
  /** Well-known file names, in lower case. */
  filenames?: RegExp;
  /** Programs that a shebang may name, without their version. */
  interpreters?: readonly string[];
  /** Claims a file whose extension belongs to another language, such as a C++ header named `.h`. */
  claims?: { extensions: readonly string[]; test(text: string, path: string): boolean };
  /** Data and prose, which rank below code. */
  data?: boolean;
  /** Long lines are ordinary, and no sign that a file is minified. */
  longLines?: boolean;
  /** One syntax, or several and the choice between them. */
  syntax?: Syntax | { variants: readonly Syntax[]; choose(path: string, text: string): Syntax };
  /** For hosts, and formats with no sound grammar. A `whole` outline also has the keys that are too many for the index. */
  scan?(lines: Lines, path: string, whole?: boolean): Scanned;
  /** Every syntax that its regions may be in, the usual one first. */
  guests?: readonly Syntax[];
  /** Its symbols are named by their paths, and `scan` has more of them to give when asked for the whole. */
  keyed?: boolean;
  /** For binary formats: a text that stands for the file, or undefined if it is not of this format. */
  describe?(bytes: Uint8Array, readers: BinaryReaders): Promise<string | undefined>;
  linking?: Linking;
  /** The keys in a file of code that a framework reads settings from. */
  settingKeys?(lines: Lines, path: string, whole?: boolean): Facts;
  /** Matches a line that is only a comment, where those are not written as in C. */
  commentLine?: RegExp;
  tests?: TestConventions;
  /** For stack traces that end with the innermost frame, and print each frame's source below it. */
  traceback?: { frame: RegExp; source: RegExp };
}

/** What `describe` may ask of the layers above it. */
export interface BinaryReaders {
  /** The statements that create a database's tables and views. */
  databaseSchema(bytes: Uint8Array): Promise<string[]>;
}

/** How a language's tests are known, beyond the names and folders that all languages use. Patterns see the whole path. */
export interface TestConventions {
  names?: RegExp;
  /** A test's file is named for its class, such as `KeysTest`. */
  classes?: boolean;
  folders?: RegExp;
  /** Its runners go by a file's name alone, so the other files in a folder of tests are helpers. */
  byNameOnly?: boolean;
  /** Whether a file's top level runs whenever another is loaded, though that does not import it. Undefined for none. */
  loadsWith?(path: string): ((other: string) => boolean) | undefined;
  /** Its servers name their own routes to link and redirect, so such a request is seldom sent. */
  linksToRoutes?: boolean;
  /** A class's body runs as its file is loaded. */
  runsClassBodies?: boolean;
  /** Functions that run as their file is loaded. */
  onLoad?: RegExp;
  /** Files that serve tests wherever they stand. */
  support?: RegExp;
  /** The folder in which nothing is a test, whatever its name. */
  production?: RegExp;
  /** Whether a function is marked as a test, in a language whose tests stand beside the code. */
  isMarked?(span: { start: number; end: number }, lineAt: (line: number) => string): boolean;
}

export function syntaxesOf({ syntax, guests = [] }: Language): readonly Syntax[] {
  return !syntax ? guests : "variants" in syntax ? syntax.variants : [syntax];
}

/** For a host, its usual guest. */
export function syntaxFor({ syntax, guests }: Language, path: string, text: string): Syntax | undefined {
  return syntax && "variants" in syntax ? syntax.choose(path, text) : (syntax ?? guests?.[0]);
}
