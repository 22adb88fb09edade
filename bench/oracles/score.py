#!/usr/bin/env python3
"""Scores the binary ($SEXTANT, else dist/sextant) against an oracle's truth file.

    python3 bench/oracles/score.py FOLDER TRUTH.json [--list]

Prints one JSON line: exact spans, precision and recall of imports and calls, and the share of
call sites that the oracle leaves unjudged. --list first prints every disagreement with its line.

A truth file, from typescript.mjs, golang.go, JavaOracle.java or python.py, holds:
    definitions  {file, name, qualified, kind, start, end}; adjacent overloads share one span
    imports      {from, to}, both project files
    calls        {from, to, line, kind}; an id is file#Qualified, and the line is the callee name's
    unresolved   {from, name, line}: sites that the oracle cannot judge
    counts       totals, with unjudgedShare

Edges are compared as distinct (from, to) pairs. AMBIGUOUS and pkg: edges are left out, and a
call claimed on a line with an unjudged site counts only if it is right.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from functools import cache


def export(root):
    """Indexes root in a scratch home and returns its export, grouped by record type."""
    binary = os.path.abspath(os.environ.get("SEXTANT", os.path.join(os.path.dirname(__file__), "../../dist/sextant")))
    if not os.path.isfile(binary):
        sys.exit(f"No binary at {binary}: run npm run build, or set SEXTANT")
    with tempfile.TemporaryDirectory() as home:
        environment = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8"}
        for command in ("index", "export"):
            done = subprocess.run([binary, command, root], env=environment, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
            if done.returncode:
                sys.exit(f"sextant {command} exited {done.returncode}: {done.stderr.strip()}")
    records = defaultdict(list)
    for record in map(json.loads, filter(None, done.stdout.split("\n"))):
        if record.get("confidence") != "AMBIGUOUS" and not record.get("to", "").startswith("pkg:"):
            records[record["type"]].append(record)
    return records


def pair(edge):
    return edge["from"], edge["to"]


def place(edge):
    return edge["from"].split("#")[0], edge.get("line", 0)


@cache
def lines_of(path):
    with open(path, encoding="utf-8", errors="replace", newline="\n") as source:
        return source.read().split("\n")


def compare(label, claimed, true, root, listing):
    claimed_pairs, true_pairs = set(map(pair, claimed)), set(map(pair, true))
    for word, edges, others in (("false", claimed, true_pairs), ("missed", true, claimed_pairs)) if listing else ():
        for (file, line), (source, target) in sorted({(place(e), pair(e)) for e in edges if pair(e) not in others}):
            where = f"\t{file}:{line}\t{lines_of(os.path.join(root, file))[line - 1].strip()[:160]}" if line else ""
            print(f"{label} {word}\t{source} -> {target}{where}")
    right = len(claimed_pairs & true_pairs)
    return {f"{label}_precision": round(right / max(len(claimed_pairs), 1), 4), f"{label}_recall": round(right / max(len(true_pairs), 1), 4)}


def score(root, truth, got, listing):
    # An oracle judges one language, so edges that start in another are set aside.
    judged = {os.path.splitext(d["file"])[1] for d in truth["definitions"]}
    for kind in ("import", "call"):
        got[kind] = [edge for edge in got[kind] if os.path.splitext(place(edge)[0])[1] in judged]
    edges = {(s["file"], s["qualified"], side, s[side]) for s in got["symbol"] for side in ("start", "end")}
    definitions = truth["definitions"]
    wrong = [d for d in definitions if any((d["file"], d["qualified"], side, d[side]) not in edges for side in ("start", "end"))]
    for d in wrong if listing else ():
        print(f"definition missed\t{d['file']}#{d['qualified']}\t{d['file']}:{d['start']}-{d['end']}")
    result = {"definitions": len(definitions), "exact_spans": round(1 - len(wrong) / max(len(definitions), 1), 4)}
    if "imports" in truth:
        result |= compare("import", got["import"], truth["imports"], root, listing)
    if "calls" in truth:
        true, unjudged = set(map(pair, truth["calls"])), set(map(place, truth["unresolved"]))
        claimed = [call for call in got["call"] if pair(call) in true or place(call) not in unjudged]
        result |= compare("call", claimed, truth["calls"], root, listing)
        result["unjudged_share"] = round(len(truth["unresolved"]) / max(truth["counts"]["sites"], 1), 4)
    return result


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("truth", type=argparse.FileType(encoding="utf-8"))
    parser.add_argument("--list", action="store_true", help="print every false and missed edge")
    args = parser.parse_args()
    folder = os.path.abspath(args.folder)
    print(json.dumps(score(folder, json.load(args.truth), export(folder), args.list)))
