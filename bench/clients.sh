#!/usr/bin/env bash
# Checks that real agent clients use what `sextant build` and `sextant plugin` write, with no network and no
# account, and that what the hooks say reaches a scripted model.
#
#   npm install --prefix /tmp/clients @anthropic-ai/claude-code @openai/codex @google/gemini-cli \
#     opencode-ai @modelcontextprotocol/inspector@2.12.0
#   bench/clients.sh /tmp/clients [claude|gemini|opencode|codex|inspector|plugins]...
#
# Needs Linux with user namespaces, Node 22.19 or later, git, python3 and ip. SEXTANT names the binary.
set -euo pipefail

if [ "${1:-}" != --inside ]; then
  clients=$(realpath "${1:?give the folder where the clients are installed}")
  sextant=$(realpath "${SEXTANT:-$(dirname "$0")/../dist/sextant}")
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  mkdir "$scratch/home" "$scratch/it's a bin"
  # The awkward folder name tests the quoting of hook commands.
  cp "$sextant" "$scratch/it's a bin/sextant"
  unshare --map-root-user --net env -i HOME="$scratch/home" SCRATCH="$scratch" \
    PATH="$clients/node_modules/.bin:$(dirname "$(command -v node)"):/usr/bin:/bin:/usr/sbin:/sbin" \
    bash "$(realpath "$0")" --inside "${@:2}"
  exit
fi

shift
model="$(dirname "$0")/scripted-model.mjs"
port=8457
ip link set lo up
sextant="$SCRATCH/it's a bin/sextant"
enter_new_project() {
  mkdir "$SCRATCH/$1" && cd "$SCRATCH/$1"
  git init -q
  echo 'def greet(name): return "hello " + name' >greet.py
  printf 'from greet import greet\ngreet("you")\n' >use.py
  git add . && git -c user.name=check -c user.email=check@example.invalid commit -qm Start
}
enter_new_project project
"$sextant" build >"$SCRATCH/build.log" 2>&1 || { cat "$SCRATCH/build.log"; exit 1; }

failures=0
# expect LABEL PATTERN COMMAND...: the clients exit with 0 even when they cannot connect, so their output decides.
expect() {
  local output
  if output=$(timeout 300 "${@:3}" 2>&1 </dev/null) && grep -Eq "$2" <<<"${output//$'\n'/ }"; then
    echo "ok    $1"
  else
    printf 'FAIL  %s\n%s\n' "$1" "$output"
    failures=$((failures + 1))
  fi
}

# converse LABEL CLIENT COMMAND...
converse() {
  expect "$1 passes on what the hooks say" "${verdicts:-(^| )start quiet told objected once }" node "$model" "$2" "$port" "${@:3}"
  git checkout -q greet.py
}

# Each check first grants the trust that a user would grant at the client's prompt.
prepare_claude() {
  # It defers tools by default only when it speaks to Anthropic's own address.
  export CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 ENABLE_TOOL_SEARCH=true
  mkdir -p ~/.claude
  echo '{"enabledMcpjsonServers":["sextant"]}' >~/.claude/settings.json
  echo "{\"projects\":{\"$PWD\":{\"hasTrustDialogAccepted\":true}}}" >~/.claude.json
}

# converse_claude LABEL SERVER
converse_claude() {
  local core
  core=$(printf '%s\n' '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' | "$sextant" serve --tools core |
    python3 -c 'import json; print(*sorted(tool["name"] for tool in json.loads(input())["result"]["tools"]))')
  ANTHROPIC_BASE_URL="http://127.0.0.1:$port" ANTHROPIC_API_KEY=none \
    verdicts="(^| )start quiet told objected once read skill loaded: $core; deferred: [1-9]" \
    converse "$1" claude claude --allowedTools "mcp__$2" --permission-mode acceptEdits -p
}

check_claude() {
  prepare_claude
  expect "Claude Code connects" 'sextant.*Connected' claude mcp list
  echo 'def late(): pass' >late.py
  timeout 120 claude --init-only </dev/null >/dev/null 2>&1 || true
  expect "Claude Code's start hook refreshes the index" 'up to date' "$sextant" status
  converse_claude "Claude Code" sextant
}

prepare_gemini() {
  export GEMINI_CLI_TRUST_WORKSPACE=true
  mkdir -p ~/.gemini
  echo '{"privacy":{"usageStatisticsEnabled":false},"general":{"enableAutoUpdate":false},
    "security":{"auth":{"selectedType":"gemini-api-key"}}}' >~/.gemini/settings.json
}

converse_gemini() {
  GOOGLE_GEMINI_BASE_URL="http://127.0.0.1:$port" GEMINI_API_KEY=none \
    verdicts="(^| )start quiet told objected once read skill " \
    converse "$1" gemini gemini --model gemini-2.5-pro --approval-mode yolo -p
}

check_gemini() {
  prepare_gemini
  expect "Gemini CLI connects" 'sextant.*Connected' gemini mcp list
  expect "Gemini CLI finds the skill" 'skills/sextant' gemini skills list
  converse_gemini "Gemini CLI"
}

check_opencode() {
  export OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_DEFAULT_PLUGINS=1
  expect "opencode connects" 'sextant.*[^s]connected' opencode mcp list
  # Its plugin has no say at the start or at the stop.
  OPENCODE_CONFIG_CONTENT='{"provider":{"scripted":{"npm":"@ai-sdk/anthropic","models":{"m":{}},
    "options":{"apiKey":"none","baseURL":"http://127.0.0.1:'$port'"}}}}' \
    verdicts=' quiet told ' converse opencode opencode opencode run --model scripted/m
}

check_codex() {
  mkdir -p ~/.codex
  cat >~/.codex/config.toml <<TOML
check_for_update_on_startup = false
model_provider = "scripted"
analytics.enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "http://127.0.0.1:$port"
[projects."$PWD"]
trust_level = "trusted"
TOML
  cat >"$SCRATCH/codex.py" <<'PYTHON'
import json, os, subprocess
server = subprocess.Popen("codex --disable plugins --disable apps app-server".split(),
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
def send(**message):
    print(json.dumps(message), file=server.stdin, flush=True)
def ask(method, **params):
    send(id=method, method=method, params=params)
    return next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == method)
ask("initialize", clientInfo={"name": "check", "version": "1"})
send(method="initialized")
thread = ask("thread/start", cwd=os.getcwd())["result"]["thread"]["id"]
hooks = ask("hooks/list", cwds=[os.getcwd()])["result"]["data"][0]["hooks"]
with open(os.path.expanduser("~/.codex/config.toml"), "a") as config:
    for hook in hooks:
        print(f'[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"', file=config)
print(ask("mcpServer/tool/call", threadId=thread, server="sextant", tool="read_symbol_body", arguments={"name": "greet"}),
      hooks)
server.stdin.close()
server.wait()
PYTHON
  expect "Codex calls a tool and lists the hooks" 'def greet.*sextant.* hook' python3 "$SCRATCH/codex.py"
  converse Codex codex codex --disable plugins --disable apps exec --sandbox workspace-write
}

check_inspector() {
  expect "The inspector's strict check passes" read_symbol_body \
    mcp-inspector --cli "$sextant" --method tools/list --strict
}

# In a home and a project that `build` has not touched.
check_plugins() {
  local -x HOME="$SCRATCH/other home" PATH="$(dirname "$sextant"):$PATH"
  local plugins="$SCRATCH/plugins"
  mkdir "$HOME"
  enter_new_project bare
  sextant plugin "$plugins" >/dev/null
  prepare_claude
  expect "Claude Code validates the plugin" 'Validation passed' claude plugin validate --strict "$plugins/claude-code"
  expect "Claude Code adds the marketplace" 'Successfully added' claude plugin marketplace add "$plugins"
  expect "Claude Code installs the plugin" 'Successfully installed' claude plugin install sextant@sextant
  converse_claude "Claude Code, with the plugin," plugin_sextant_sextant
  prepare_gemini
  expect "Gemini CLI validates the extension" 'successfully validated' gemini extensions validate "$plugins/gemini-cli"
  expect "Gemini CLI installs the extension" 'installed successfully' \
    gemini extensions install "$plugins/gemini-cli" --consent
  converse_gemini "Gemini CLI, with the extension,"
  mkdir ~/.codex
  expect "Codex adds the marketplace" 'Added marketplace' codex plugin marketplace add "$plugins"
  expect "Codex installs the Agent Plugin" 'Added plugin' codex plugin add sextant@sextant
  expect "Codex finds its server" '"name": "sextant".*PLUGIN_ROOT' codex mcp list --json
  cd "$SCRATCH/project"
}

[ $# -gt 0 ] || set -- claude gemini opencode codex inspector plugins
for client in "$@"; do "check_$client"; done
[ "$failures" -eq 0 ]
