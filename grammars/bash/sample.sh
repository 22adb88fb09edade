#!/usr/bin/env bash
# Builds and ships a release.

source "$(dirname "${BASH_SOURCE[0]}")/lib/log.sh"

readonly TARGET=dist
PLATFORMS=(
  linux
  darwin
)
LC_ALL=C sort -o names names
alias ll='ls -l'

# Prints how to call this script.
usage() {
  cat <<-EOF
	retired() { it's only text
	EOF
}

function release::build {
  local kind="$(case "$1" in *.zip) echo "zip" ;; *) echo "}" ;; esac)"
  cleanup() { rm -r "${TARGET:?}/${#kind}"; }
  (( flags = 1 << 2 ))
}

in_target() (
  cd "$TARGET" && "$@"
)
