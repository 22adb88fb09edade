#!/usr/bin/env bash
# Puts two replicas behind nginx with TLS, on loopback, and kills one while four clients call. No call may fail.
# The nginx configuration is the one in docs/team.md, with other ports and paths.
#
#   bench/replicas.sh
#
# Needs nginx, openssl, curl and python3. SEXTANT and NGINX_BINARY name the binaries.
set -euo pipefail

repository=$(realpath "$(dirname "$0")/..")
sextant=$(realpath "${SEXTANT:-$repository/dist/sextant}")
nginx=${NGINX_BINARY:-$(PATH=$PATH:/usr/sbin command -v nginx)} || { echo "Install nginx, or set NGINX_BINARY" >&2; exit 1; }
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir home project
echo 'def greet(name): return "hello " + name' >project/greet.py
token=$(openssl rand -hex 32)
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=code.example.com \
  -addext subjectAltName=DNS:code.example.com -keyout sextant.key -out sextant.pem 2>/dev/null

await() {
  for _ in $(seq 100); do "$@" >/dev/null 2>&1 && return; sleep 0.2; done
  echo "Gave up waiting for: $*" >&2
  cat ./*.log >&2
  exit 1
}

replicas=() addresses=()
for n in 0 1; do
  env -i HOME="$scratch/home" SEXTANT_API_TOKEN="$token" \
    "$sextant" serve --http 0 --allow-host code.example.com project 2>"replica$n.log" &
  replicas+=($!)
  await grep -q http:// "replica$n.log"
  addresses+=("$(grep -Eo '127.0.0.1:[0-9]+' "replica$n.log")")
done

port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
cat >nginx.conf <<CONF
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
$(for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path $kind;"; done)
log_format replica '\$upstream_addr';
access_log access.log replica;
$(sed -n '/^```nginx/,/^```$/{/^```/!p}' "$repository/docs/team.md" |
  sed "s/127.0.0.1:7401 /${addresses[0]} /; s/127.0.0.1:7402 /${addresses[1]} /
       s/listen 443/listen 127.0.0.1:$port/; s|/etc/ssl/[a-z]*/|$scratch/|")
}
CONF
"$nginx" -p "$scratch/" -e "$scratch/error.log" -c nginx.conf &

ask() {
  curl -qfsS --max-time 30 --noproxy '*' --cacert sextant.pem --resolve "code.example.com:$port:127.0.0.1" \
    -H "Authorization: Bearer $token" -H 'Content-Type: application/json' "https://code.example.com:$port/mcp" \
    -d '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_symbol","arguments":{"name":"greet"}}}' |
    grep greet.py >/dev/null
}
has_answered() { [ "$(wc -l <results)" -ge "$1" ]; }

await ask
: >results
clients=()
for _ in 1 2 3 4; do
  for _ in $(seq 25); do ask && echo ok || echo failed; done >>results &
  clients+=($!)
done
await has_answered 20
kill -KILL "${replicas[0]}"
before=$(wc -l <results)
wait "${clients[@]}" 2>/dev/null

failed=$(grep -c failed results || true)
by_first=$(grep -cx "${addresses[0]}" access.log || true)
passed_on=$(grep -c , access.log || true)
echo "$(wc -l <results) calls, $failed failed. The replica killed after $before had answered $by_first; nginx passed on $passed_on."
[ "$failed" -eq 0 ] && [ "$by_first" -gt 0 ] && [ "$passed_on" -gt 0 ]
