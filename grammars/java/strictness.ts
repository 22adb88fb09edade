import { spelledName } from "../../src/facts/expr.ts";
import { Flag } from "../../src/facts/facts.ts";
import { baseName } from "../../src/facts/keys.ts";
import type { Strictness } from "../../src/facts/strictness.ts";

/** The public types of `java.lang`. */
export const JAVA_LANG: string =
  `Appendable AutoCloseable Boolean Byte CharSequence Character Class(Loader|Value)? Cloneable
  Comparable Compiler Deprecated Double Enum Float FunctionalInterface (Inheritable)?ThreadLocal Integer IO Iterable Long
  (Strict)?Math Module(Layer)? Number Object Override Package Process(Builder|Handle)? Readable Record Runnable
  Runtime(Permission)? SafeVarargs (Scoped|Stable)Value SecurityManager Short StackTraceElement StackWalker
  String(Buffer|Builder|Template)? SuppressWarnings System Thread(Death|Group)? Throwable Void ExceptionInInitializerError
  (Arithmetic|(Array|String)?IndexOutOfBounds|ArrayStore|Class(Cast|NotFound)|CloneNotSupported|EnumConstantNotPresent|Illegal(Access|Argument|Caller|(Monitor|Thread)?State)|(Layer)?Instantiation|Interrupted|Match|NegativeArraySize|NoSuch(Field|Method)|NullPointer|NumberFormat|ReflectiveOperation|Runtime|Security|TypeNotPresent|UnsupportedOperation|WrongThread)?Exception
  ((Abstract|Bootstrap)Method|Assertion|Class(Circularity|Format)|IllegalAccess|IncompatibleClassChange|Instantiation|Internal|Linkage|NoClassDefFound|NoSuch(Field|Method)|OutOfMemory|StackOverflow|Unknown|UnsatisfiedLink|UnsupportedClassVersion|Verify|VirtualMachine)?Error`.replace(
    /\s+/g,
    "|",
  );

export const closed: Strictness = {
  imports: {
    files: /\.java$/,
    judged: /^\p{Lu}/u,
    ambient: new RegExp(`^(${JAVA_LANG})$`),
    isExact: true,
    // A module's import, a file without a class, and Lombok's nested types.
    opening: /^import\s+module\s|^void main\(|@FieldNameConstants/m,
  },
  misfiled({ name, visibility }, path, project) {
    if (visibility !== "public" || baseName(path) === `${name}.java` || !path.endsWith(".java")) return undefined;
    // A launcher runs a single file under any name, and a sample is not compiled.
    return project.packageOf(path) && !/(^|\/)(resources|test[dD]ata|fixtures)\//.test(path) ? "certain" : undefined;
  },
  types: true,
  everywhere:
    /^(toString|equals|hashCode|getClass|clone|notify(All)?|wait|class|this|super|values|valueOf|name|ordinal|compareTo)$/,
  plain: /^(java\.(lang|io)\.)?(Object|Serializable|Cloneable|Deprecated|SuppressWarnings)$/,
  generated:
    /\.(R|BR|BuildConfig|(Dagger|Hilt_|Q|Auto|Immutable)\p{Lu}\w*|\w+(_\w*|Impl|Binding|Directions|Args|Grpc|Protos?|OuterClass|Builder|Factory|Parser|Lexer))(\.|$)|generated/u,
  typed: /./,
  arity: /./,
  contracts: true,
  privacy: "package",
  finite: /^(java\.lang\.)?Enum$/,
  supplied: /^(getDeclaringClass|describeConstable|declaringJavaClass)$/,
  impliedConstructor: ([own]) => {
    const components = own!.members.filter(({ name }) => name.startsWith("#"));
    if (components.length > 0)
      return components.map(({ type }) => ({ name: "", flags: spelledName(type) === "Array" ? Flag.rest : 0 }));
    return own!.members.some((member) => member.is(Flag.constructor)) ? undefined : [];
  },
  statics: "through-type",
};
