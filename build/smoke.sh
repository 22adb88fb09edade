#!/bin/sh
# Checks that a Sextant starts, parses in workers, searches, edits, draws and serves: sh build/smoke.sh COMMAND...
# COMMAND is on the PATH or absolute. Needs only a shell and git, so it runs where the test suite cannot.
set -eu

scratch=$(mktemp -d)
trap 'cd /; rm -rf "$scratch"' EXIT
export SEXTANT_HOME="$scratch/home"
mkdir "$scratch/project"
cd "$scratch/project"
printf 'def greet():\n    pass\n' >greeting.py
printf 'from greeting import greet\n\ndef welcome():\n    greet()\n' >app.py
# A repository's own Bun settings must never be obeyed.
printf 'preload = ["./preload.js"]\n' >bunfig.toml
printf 'process.exit(9);\n' >preload.js

expect() {
  case $2 in
    *"$1"*) ;;
    *) printf 'Expected "%s" in:\n%s\n' "$1" "$2" >&2 && exit 1 ;;
  esac
}

# Keeps the server's input open until it has answered, or for two minutes.
requests() {
  echo '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"smoke","version":"0"}}}'
  echo '{"jsonrpc":"2.0","method":"notifications/initialized"}'
  echo '{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"find_symbol","arguments":{"symbolName":"later"}}}'
  waited=0
  until grep -qs '"id":2' "$scratch/replies" || [ $((waited += 1)) -gt 120 ]; do sleep 1; done
}

"$@" index .
expect welcome "$("$@" callers greet)"
expect greeting.py "$("$@" grep --regex 'def gr.+t')"
expect "1 hop" "$("$@" trace welcome greet)"
expect welcome "$("$@" unused)"
expect "<script>" "$("$@" graph --format html)"
expect "2 files" "$("$@" rename greet salute)"
git init -q
git add .
git -c user.name=Smoke -c user.email=smoke@example.com -c commit.gpgsign=false commit -qm Start
echo '{"hook_event_name":"SessionStart"}' | "$@" hook >/dev/null
printf 'def hail():\n    pass\n' >greeting.py
expect app.py:4 "$("$@" check || true)"
expect app.py:4 "$(echo '{"hook_event_name":"Stop"}' | "$@" hook)"
printf 'def later():\n    pass\n' >added.py
requests | "$@" serve . >"$scratch/replies"
expect added.py "$(cat "$scratch/replies")"
echo "Passed: $*"
