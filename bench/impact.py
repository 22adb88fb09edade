"""Breaks random functions of a Python project, one at a time, and scores `sextant impact --tests`.

Usage: python bench/impact.py PROJECT PACKAGE_FOLDER [PYTEST_ARGUMENT...]
It needs pytest and the project's test dependencies, and works on a copy. $SEXTANT names the binary.
A function whose breaking fails no test says nothing about recall, so another is drawn.
"""

import ast
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SEED = 1
BREAKS = 20
BINARY = Path(os.environ.get("SEXTANT") or Path(__file__).parent.parent / "dist/sextant").resolve()


def functions(package):
    """Each function whose body has lines of its own, with the statement before which it is broken."""
    for path in sorted(package.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.body[0].lineno > node.lineno:
                yield path, node.name, node.body[0]


def broken(source, statement):
    lines = source.splitlines(keepends=True)
    first = min(item.lineno for item in [statement, *getattr(statement, "decorator_list", [])])
    indent = re.match(rb"\s*", lines[first - 1]).group()
    lines.insert(first - 1, indent + b"raise RuntimeError('broken on purpose')\n")
    return b"".join(lines)


def main(scratch, project, package, *pytest_arguments):
    root = shutil.copytree(project, scratch / "project", ignore=shutil.ignore_patterns(".git", "__pycache__"))
    env = {"PATH": os.environ["PATH"], "HOME": str(scratch), "PYTHONPATH": str((root / package).parent)}

    def run(*command, check=True):
        return subprocess.run(command, cwd=root, env=env, text=True, capture_output=True, timeout=300, check=check)

    def pytest(*flags):
        common = ["-o", "addopts=", "-q", "--tb=no", "-rfE", "--assert=plain", "--continue-on-collection-errors"]
        return run(sys.executable, "-m", "pytest", *common, *flags, *pytest_arguments, check=False)

    def failures():
        result = pytest()
        if result.returncode > 1:  # The suite could not even start.
            return suite
        return set(re.findall(r"^(?:FAILED|ERROR) (\S+)", result.stdout, re.M))

    (root / ".gitignore").write_text("__pycache__\n.pytest_cache\n")
    run("git", "init")
    run("git", "add", ".")
    run("git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "commit", "-m", "Start")
    suite = set(re.findall(r"^(\S+?)::", pytest("--collect-only").stdout, re.M))
    if not suite:
        sys.exit(f"pytest collects no tests; make it run in the project first:\n{pytest().stderr[-500:]}")
    already = failures()
    candidates = list(functions(root / package))
    random.Random(SEED).shuffle(candidates)

    found, failed, shares, drawn = 0, 0, [], 0
    for path, name, statement in candidates:
        if len(shares) == BREAKS:
            break
        drawn += 1
        source = path.read_bytes()
        path.write_bytes(broken(source, statement))
        failing = {test.split("::")[0] for test in failures() - already}
        if failing:
            selected = set(run(BINARY, "impact", "--tests").stdout.splitlines()) & suite
            found += len(failing & selected)
            failed += len(failing)
            shares.append(len(selected) / len(suite))
            missed = " ".join(sorted(failing - selected)) or "none"
            print(f"{path.name} {name}: {len(failing)} fail, {len(selected)} selected, missed {missed}", flush=True)
        path.write_bytes(source)
    print(f"{len(shares)} breaks of {drawn} drawn, {len(suite)} test files")
    print(f"recall {found}/{failed} ({found / failed:.0%}), median share selected {statistics.median(shares):.0%}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), *sys.argv[1:])
