/** What keeps Python code alive without naming it. */
import { AT_ANNOTATION } from "../../src/extract/liveness.ts";
import type { Liveness } from "../../src/facts/liveness.ts";

const MANIFEST = /^(pyproject\.toml|setup\.(py|cfg))$/;
const DEPLOYED = /^((docker|src)\/)?(Dockerfile|Procfile|manage\.py)$/;

export const liveness: Liveness = {
  exposure(path, project) {
    const manifest = project.nearest(path, MANIFEST);
    if (!manifest) return project.has("__init__.py") ? "all" : undefined;
    const text = ["pyproject.toml", "setup.py", "setup.cfg"]
      .map((name) => project.read(manifest.replace(/[^/]+$/, name)))
      .join("\n");
    if (!/^\[(project|tool\.poetry|metadata)\]|\bsetup\(/m.test(text)) return undefined;
    if (/package(-mode)?\s*=\s*false|Private ::/.test(text)) return undefined;
    return project.some(DEPLOYED) && !/\bclassifiers\b/.test(text) ? undefined : "all";
  },
  isPublic: ({ name }) => !name.startsWith("_"),
  isSealed: ({ name }) => name.startsWith("__"),
  entryFiles:
    /(^|\/)((__main__|setup|conf|\w*config|\w*settings|[aw]sgi|noxfile|fabfile|tasks|locustfile|sitecustomize|\w+\.conf)\.py$|(settings|migrations|alembic)\/)/,
  loadedFiles: /(^|\/)__init__\.py$/,
  keptFiles: /\.pyi$/,
  entryNames: /^(__\w+__|main|(lambda_)?handler|(create|make)_app|pytest_\w+)$/,
  hooks:
    /^(__\w+__|_\w+_|read(line|into|able)?|write(lines|able)?|flush|close|seek|tell|fileno|isatty|keys|filter|_repr_\w+)$/,
  annotation: AT_ANNOTATION,
  inertAnnotations:
    /^(staticmethod|classmethod|property|cached_property|setter|getter|deleter|dataclass|lru_cache|cache|(async)?contextmanager|wraps|total_ordering|final|overload|override|abstractmethod)$/,
  bound: /@(\w+\.)?(override|abstractmethod)\b/,
  bases: [
    { name: /^(object|ABC|Generic|TypedDict|NamedTuple|Exception|(Value|Runtime|Key|Type)Error|(Int|Str)?Enum)$/ },
    { name: /^DeclarativeBase$/, isScanned: true },
  ],
  preamble: /^from \S+ import \([^)]*\)|^\s*(from|import) .*|^if TYPE_CHECKING:|"""[\s\S]*?"""|'''[\s\S]*?'''/gm,
  plainValue: /^_?[A-Z][A-Z\d_]*\b[^=(,]*=[^(]*$/,
  reflection:
    /\b(?:getattr\((?:self|cls|sys\.modules\[\w+\]|(?:\w+\.)*(\w+)(?:\(\))?),\s*(?=[a-z_]\w*[^\w"'])|(?:globals|locals)\(\))|\b(?:getmembers|dir|vars)\((?:self|cls|(\w+))/g,
  loading: /\b(?:import_module|__import__|iter_modules|walk_packages)\((?!["'][\w.]+["']\))(.*)/g,
  reexport: /import \*/,
  loadsByPath: true,
  findsSubtypes: (project) => project.some(/\.py$/, /__subclasses__|__init_subclass__|metaclass=(?!(abc\.)?ABC)/),
  hasExactNames: true,
  needsBodies: true,
};
