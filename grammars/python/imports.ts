/** Python's imports: a dotted name is followed through folders, from the places that would be on `sys.path`. */

import type { Import } from "../../src/facts/facts.ts";
import type { Linking, Project, Resolution } from "../../src/facts/linking.ts";
import { installed } from "./installed.ts";
import {
  descend,
  findModule,
  imported,
  isSource,
  type Module,
  moduleParts,
  packageAt,
  relativeImport,
} from "./modules.ts";
import { isRootPackage } from "./root-package.ts";
import { distantRoots, searchPath, strayRoots } from "./search-path.ts";
import { COMPILED_IN, STANDARD_LIBRARY } from "./standard-library.ts";
import { closed } from "./strictness.ts";

/** The declarations in `library.pyi` that stand for parts of the standard library. */
const LIBRARY_NAMES = new Map([
  ["asyncio.Queue", "_Queue"],
  ["asyncio.create_task", "_task"],
  ["asyncio.ensure_future", "_task"],
  ["asyncio.gather", "_gather"],
  ["asyncio.run", "_run"],
  ["asyncio.shield", "_task"],
  ["asyncio.to_thread", "_to_thread"],
  ["asyncio.wait_for", "_task"],
  ["contextlib.AsyncExitStack", "_ExitStack"],
  ["contextlib.ExitStack", "_ExitStack"],
  ["contextlib.aclosing", "_Context"],
  ["contextlib.closing", "_Context"],
  ["contextlib.nullcontext", "_Context"],
  ["contextvars.ContextVar", "_Queue"],
  ["dataclasses.replace", "_copy"],
  ["queue.LifoQueue", "_Queue"],
  ["queue.PriorityQueue", "_Queue"],
  ["queue.Queue", "_Queue"],
  ["queue.SimpleQueue", "_Queue"],
  ["heapq.heappop", "next"],
  ["random.choice", "next"],
  ["random.sample", "sorted"],
  ["weakref.ref", "_ref"],
  ["copy.copy", "_copy"],
  ["copy.deepcopy", "_copy"],
  ["collections.OrderedDict", "dict"],
  ["collections.defaultdict", "_defaultdict"],
  ["collections.deque", "list"],
  ["itertools.chain", "_chain"],
  ["itertools.cycle", "iter"],
  ["itertools.islice", "iter"],
  ["typing.Dict", "dict"],
  ["typing.List", "list"],
  ["typing.Set", "set"],
]);

export const linking: Linking = {
  family: "python",
  folderEntries: ["__init__"],
  closed,
  installed,
  builtIns: /^(str|bytes|bytearray|int|float|bool|complex|Exception)$/,
  anyType: /^typing(_extensions)?\.Any$/,
  openObjects: true,
  wildcards: { list: "__all__", unlisted: /^_/ },
  resolveImport,
  operators: { call: "__call__", index: "__getitem__", iterate: "__iter__" },
  library: "python/library.pyi",
  libraryMembers: LIBRARY_NAMES,
};

function resolveImport(request: Import, from: string, project: Project): Resolution {
  if (request.module.startsWith(".")) return relativeImport(request, from, project);
  return absolute(moduleParts(request.module), request, from, project);
}

function absolute([top = "", ...rest]: string[], { name, style }: Import, from: string, project: Project): Resolution {
  const builtin = LIBRARY_NAMES.get([top, ...rest, name].filter(Boolean).join("."));
  const outside = builtin ? { package: top, builtin } : { package: top };
  if (COMPILED_IN.has(top)) return outside;
  const within = (module: Module | undefined): Resolution =>
    imported(descend(module, rest, project, name), name, from, project);
  // The `a` that `import a.b` binds has the whole path for its style.
  const names = style ? style.split(".") : [top, ...rest, name];
  // A file such as `celery.py` that imports its own name means the library.
  const search = (roots: string[]): Module | undefined => findModule(roots, names, project, from);

  const { certain, likely } = searchPath(from, project);
  if (STANDARD_LIBRARY.has(top)) {
    const shadow = search(certain);
    if (shadow?.file) return within(shadow) ?? outside;
    return isRootPackage(top, project) && top === project.name ? within(packageAt("", project)) : outside;
  }

  const near = search(likely);
  if (near?.file) return within(near);
  if (isRootPackage(top, project)) return within(packageAt("", project));

  // A namespace package may have portions in several projects.
  const module = search([...likely, ...distantRoots(top, from, project)]);
  if (module?.file) return within(module);
  const found = within(module) ?? within(search(strayRoots(top, rest.length > 0, from, project)));
  if (found || !module || rest.length === 0) return found ?? outside;
  // A bare folder may only share its name, or its namespace, with something installed.
  const isOwn =
    descend(module, rest.slice(0, 1), project) || module.folders.some((folder) => project.list(folder).some(isSource));
  return isOwn ? undefined : outside;
}
