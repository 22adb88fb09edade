import { spelledName } from "../../src/facts/expr.ts";
import { Flag } from "../../src/facts/facts.ts";
import type { Ancestor, ImpliedParameter, Strictness } from "../../src/facts/strictness.ts";

const ANY: ImpliedParameter[] = [Flag.rest, Flag.keywordRest].map((flags) => ({ name: "", flags }));

export const closed: Strictness = {
  types: true,
  modules: /\.pyi?$/,
  everywhere: /^(__\w+__|mro)$/,
  catchAll: /^__getattr(ibute)?__$/,
  plain:
    /^(object|(static|class)method|abc\.(ABC|abstractmethod)|typing(_extensions)?\.(Generic|Protocol|final|override)|functools\.(lru_)?cache|contextlib\.(async)?contextmanager)$/,
  generated: /(^|\.)(_\w+|\w+_pb2\w*|local\w*|\w*(_local|version|secrets?))$/,
  boundNames: true,
  imports: {
    files: /\.py$/,
    ambient:
      /^(__\w+__|ascii|breakpoint|(class|static)method|copyright|credits|delattr|exit|frozenset|globals|issubclass|license|locals|memoryview|oct|quit|reveal_type|Ellipsis|GeneratorExit|KeyboardInterrupt|NotImplemented|Stop(Async)?Iteration|SystemExit|BaseException|(Arithmetic|Assertion|Attribute|(Blocking)?IO|BrokenPipe|Buffer|ChildProcess|Connection(Aborted|Refused|Reset)|EOF|Environment|FileExists|FloatingPoint|Import|Indentation|Index|Interrupted|(Is|Not)ADirectory|Memory|ModuleNotFound|Name|OS|Overflow|ProcessLookup|PythonFinalization|Recursion|Reference|Runtime|Syntax|System|Tab|UnboundLocal|Unicode(Decode|Encode|Translate)?|Windows|ZeroDivision)Error)$/,
    isExact: true,
    binding: (name) => new RegExp(`^\\s*global\\s|\\b${name}\\s*:=`),
    opening:
      /\b(globals|locals|vars)\(\)(\.update|\[)|\bexec\(|\bNameError\b|\bF821\b|undefined-variable|\bbuiltins\b|# (flake8|ruff): noqa$/m,
  },
  globals:
    /^(abs|aiter|all|anext|any|bin|bool|bytes|callable|chr|compile|dict|dir|divmod|enumerate|eval|exec|filter|float|format|[gs]etattr|hasattr|hash|help|hex|id|input|int|isinstance|iter|len|list|map|max|min|next|object|open|ord|pow|print|property|range|repr|reversed|round|set|slice|sorted|str|sum|super|tuple|type|vars|zip|_|(Timeout|Connection|Permission|FileNotFound|NotImplemented|Value|Type|Key|Lookup)Error|(Base)?ExceptionGroup|\w*Warning)$/,
  arity: /./,
  decorators: true,
  inertAnnotations: /^dataclass$/,
  finite: /^enum\.Enum$/,
  supplied: /^(name|value|_\w+_)$/,
  impliedConstructor,
};

/** A dataclass takes its fields, and those of the dataclasses above it. */
function impliedConstructor(lineage: Ancestor[]): ImpliedParameter[] | undefined {
  const constructs = ({ members }: Ancestor): boolean => members.some(({ name }) => /^__(init|new)__$/.test(name));
  const isData = ({ type }: Ancestor): boolean => type.annotations.some((mark) => spelledName(mark) === "dataclass");
  const nearest = lineage.find((one) => constructs(one) || isData(one));
  if (!nearest || constructs(nearest)) return undefined;
  if (nearest.type.annotations.some(({ args }) => args.some(({ name }) => name === "init"))) return ANY;
  const fields = lineage
    .filter(isData)
    .toReversed()
    .flatMap(({ members }) => members.filter(({ form, name }) => form === "variable" && name !== "_"));
  // A field that is declared again inherits its default.
  return [...Map.groupBy(fields, ({ name }) => name)].map(([name, all]) => ({
    name,
    flags: all.every((field) => field.is(Flag.unset)) ? 0 : Flag.optional,
  }));
}
