"""Prints the names that a Python project imports from its environment, each with where jedi finds it defined.

    python bench/oracles/imported.py ROOT ENVIRONMENT COUNT SEED
"""
import ast, json, os, random, subprocess, sys

import jedi

root, environment, count, seed = sys.argv[1:]
tracked = subprocess.check_output(["git", "ls-files", "*.py"], cwd=root, text=True).splitlines()
foreign = lambda module: module.split(".")[0] not in sys.stdlib_module_names | set(os.listdir(root))
imports = {}
for file in tracked:
    tree, modules = ast.parse(open(os.path.join(root, file), "rb").read()), {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level == 0 and foreign(node.module):
            for item in node.names:
                imports[f"from {node.module} import {item.name}"] = (file, item.asname or item.name)
        elif isinstance(node, ast.Import):
            modules |= {item.asname or item.name: item.name for item in node.names if foreign(item.name)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
            imports[f"from {modules[node.value.id]} import {node.attr}"] = (file, f"{node.value.id}.{node.attr}")

installed = jedi.create_environment(environment, safe=False)
cases = []
for code in random.Random(seed).sample(sorted(imports), len(imports)):
    if len(cases) == int(count):
        break
    script = jedi.Script(code, environment=installed)
    found = script.goto(follow_imports=True) + script.goto(follow_imports=True, only_stubs=True)
    places = [
        {"file": os.path.relpath(each.module_path, root), "line": each.line or 1}
        for each in found
        if str(each.module_path).startswith(os.path.abspath(environment))
    ]
    if places:
        cases.append({"file": imports[code][0], "name": imports[code][1], "places": places})
        print(json.dumps(cases[-1]))
