#!/usr/bin/env python3
"""Prints the truth file of a Python folder (score.py describes the shape), from ast and jedi.

    pip install jedi==0.20.2    # and the project's dependencies, so that fewer sites go unjudged
    python3 bench/oracles/python.py FOLDER [--package NAME] [--sample N] [--seconds N] > truth.json

A call site is judged when jedi's answers are all project definitions or all external. Calls of
variables, parameters and properties are unjudged. --sample and --seconds judge only the first
files of a seeded shuffle; the other files' sites are unjudged, and counts.judgedFiles is the
--sample that repeats the run. Imports are always complete: they follow from the file tree.
"""
import argparse
import ast
import json
import os
import random
import sys
import tempfile
import time
import warnings

import jedi
from jedi.inference.gradual import typeshed

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
EXTERNAL = "external"


class Module:
    """One file's definitions, call sites and import statements."""

    def __init__(self, root, file):
        self.file = file
        with open(os.path.join(root, file), "rb") as source:
            text = source.read()
        self.lines = text.removeprefix(b"\xef\xbb\xbf").splitlines()
        self.definitions, self.last, self.at_line = {}, {}, {}
        self.sites, self.imports = [], []
        self.visit(ast.parse(text), "", False, None)

    def visit(self, parent, owner, in_class, enclosing_class):
        previous = None
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, DEFINITIONS):
                is_class = isinstance(node, ast.ClassDef)
                qualified = f"{owner}.{node.name}" if owner else node.name
                self.define(node, qualified, "class" if is_class else "method" if in_class else "function", previous)
                self.visit(node, qualified, is_class, node if is_class else enclosing_class)
            else:
                if isinstance(node, ast.Call):
                    self.sites.append((f"{self.file}#{owner}", node.func, enclosing_class))
                elif isinstance(node, (ast.Import, ast.ImportFrom)):
                    self.imports.append(node)
                self.visit(node, owner, in_class, enclosing_class)
            previous = node

    def define(self, node, qualified, kind, previous):
        start = node.decorator_list[0].lineno if node.decorator_list else node.lineno
        while node.decorator_list and start > 1 and not self.lines[start - 1].lstrip().startswith(b"@"):
            start -= 1
        key = (qualified, kind)
        if key not in self.definitions:
            self.definitions[key] = dict(file=self.file, name=node.name, qualified=qualified, kind=kind, start=start, end=node.end_lineno)
            self.last[key] = node
        elif self.last[key] is previous:
            self.definitions[key]["end"], self.last[key] = node.end_lineno, node
        # Calling a property calls its value, which is not the definition that jedi names.
        if not any(ast.unparse(d).endswith(("property", ".setter", ".deleter")) for d in node.decorator_list):
            self.at_line[node.lineno, node.name] = (f"{self.file}#{qualified}", kind)


def python_files(root):
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in ("__pycache__", "node_modules"))
        yield from (os.path.relpath(os.path.join(folder, n), root) for n in sorted(names) if n.endswith(".py"))


def imported_files(module, root, search_path, files):
    def find(bases, dotted):
        for base in bases:
            stem = os.path.join(base, *filter(None, dotted.split(".")))
            for path in (f"{stem}/__init__.py", f"{stem}.py"):
                if (file := os.path.relpath(path, root)) in files:
                    return file

    for node in module.imports:
        if isinstance(node, ast.Import):
            yield from (find(search_path, alias.name) for alias in node.names)
            continue
        bases, name = search_path, node.module or ""
        if node.level:
            bases = [os.path.normpath(os.path.join(root, module.file, *[".."] * node.level))]
        yield from (find(bases, f"{name}.{alias.name}") or find(bases, name) for alias in node.names)


def ignore_bundled_stubs(names):
    """jedi ships stubs of Django and others, which would stand in for the project's own source."""
    load = typeshed._try_to_load_stub
    typeshed._try_to_load_stub = lambda state, import_names, *rest, **more: (
        None if import_names[0] in names else load(state, import_names, *rest, **more))


def judge(script, module, callee, enclosing_class, root, modules):
    """Returns the (id, kind) pairs that a callee names, EXTERNAL, or None when jedi cannot tell."""
    column = len(module.lines[callee.end_lineno - 1][:callee.end_col_offset].decode("utf-8", "replace")) - 1
    # jedi gives up on a scope after a number of inferences that it counts for the script's lifetime.
    script._inference_state.inferred_element_counts.clear()
    try:
        answers = script.goto(callee.end_lineno, column, follow_imports=True)
        places = [(str(a.module_path or ""), a.line, a.name) for a in answers]
    except Exception:  # A fault inside jedi costs one site, not the run.
        return None
    inside = [p for p in places if p[0].startswith(root + os.sep)]
    if not inside:
        # jedi's super() looks at the first base alone.
        through_super = isinstance(callee, ast.Attribute) and ast.unparse(callee.value).startswith("super(")
        doubtful = through_super and enclosing_class and len(enclosing_class.bases) > 1
        return EXTERNAL if places and not doubtful else None
    homes = [modules.get(os.path.relpath(path, root)) for path, _, _ in inside]
    found = {home and home.at_line.get(place[1:]) for home, place in zip(homes, inside)}
    return sorted(found) if len(inside) == len(places) and None not in found else None


def truth(root, search_path, sample, seconds):
    modules, errors = {}, []
    for file in python_files(root):
        try:
            modules[file] = Module(root, file)
        except (SyntaxError, ValueError, OSError, RecursionError) as error:
            errors.append({"file": file, "error": str(error)})
    imports = sorted({(m.file, to) for m in modules.values() for to in imported_files(m, root, search_path, modules)
                      if to and to != m.file})

    jedi.settings.dynamic_params = jedi.settings.dynamic_params_for_other_modules = False
    ignore_bundled_stubs({name for base in search_path for name in os.listdir(base)})
    libraries = sys.path[1:]
    project = jedi.Project(search_path[0], sys_path=search_path + libraries, smart_sys_path=False)
    environment = jedi.InterpreterEnvironment()
    order = sorted(modules)
    random.Random(1).shuffle(order)
    calls, unresolved, external, judged_files, skipped_sites = [], [], 0, 0, 0
    deadline = time.monotonic() + seconds
    for file in order:
        module, script = modules[file], None
        if judged_files < sample and time.monotonic() < deadline:
            script = jedi.Script(path=os.path.join(root, file), project=project, environment=environment)
            judged_files += 1
        else:
            skipped_sites += len(module.sites)
        for owner, callee, enclosing_class in module.sites:
            name, line = getattr(callee, "attr", getattr(callee, "id", "")), callee.end_lineno
            found = judge(script, module, callee, enclosing_class, root, modules) if script and name else None
            if found is None:
                unresolved.append({"from": owner, "name": name, "line": line})
            elif found == EXTERNAL:
                external += 1
            else:
                calls += [{"from": owner, "to": to, "line": line, "kind": "new" if kind == "class" else "call"} for to, kind in found]

    definitions = [d for m in modules.values() for d in m.definitions.values()]
    sites = sum(len(m.sites) for m in modules.values())
    counts = dict(
        jedi=jedi.__version__, files=len(modules), judgedFiles=judged_files, errors=len(errors), definitions=len(definitions),
        imports=len(imports), calls=len(calls), distinctEdges=len({(c["from"], c["to"]) for c in calls}), sites=sites,
        resolvedSites=sites - external - len(unresolved), externalSites=external, unresolvedSites=len(unresolved),
        sitesOutsideSample=skipped_sites, unjudgedShare=round(len(unresolved) / max(sites, 1), 4))
    by_place = lambda site: (site["from"], site["line"])
    return dict(counts=counts, definitions=definitions, imports=[{"from": a, "to": b} for a, b in imports],
                calls=sorted(calls, key=by_place), unresolved=sorted(unresolved, key=by_place), errors=errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--package", help="the import name of a FOLDER that is itself a package (default: its name)")
    parser.add_argument("--sample", type=int, default=sys.maxsize, help="judge calls in this many files")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="start no file after this long")
    args = parser.parse_args()
    if not os.path.isdir(args.folder):
        parser.error(f"{args.folder} is not a folder")
    warnings.simplefilter("ignore")
    root = os.path.realpath(args.folder)
    with tempfile.TemporaryDirectory() as scratch:
        search_path = [p for p in (root, os.path.join(root, "src")) if os.path.isdir(p)]
        if os.path.exists(os.path.join(root, "__init__.py")):
            # A link makes the package importable without exposing its neighbours.
            link = os.path.join(scratch, args.package or os.path.basename(root))
            os.symlink(root, link)
            root, search_path = link, [scratch]
        result = truth(root, search_path, args.sample, args.seconds)
    print(json.dumps(result["counts"]), file=sys.stderr)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
