#!/bin/sh
# Installs Sextant's binary for this machine, without root.
#
#   SEXTANT_VERSION       the release to install (default: the latest)
#   SEXTANT_INSTALL_DIR   where to put it (default: ~/.local/bin)
#   SEXTANT_RELEASES_URL  where releases are (default: where this script was published)
#
# Nothing happens until the last line, so a copy that is cut short changes nothing.
set -eu

# Filled in when a release is built.
built_in_url=''

fail() {
  printf 'Cannot install Sextant: %s\n' "$1" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null 2>&1
}

download() {
  if has curl; then
    curl -fsSL --connect-timeout 30 --speed-limit 1 --speed-time 30 -o "$2" "$1"
  elif has wget; then
    wget -q -T 30 -t 1 -O "$2" "$1"
  else
    fail "it takes curl or wget; install one"
  fi || fail "the download of $1 failed; check the network, SEXTANT_VERSION and SEXTANT_RELEASES_URL"
}

sha256() {
  if has sha256sum; then
    sha256sum
  elif has shasum; then
    shasum -a 256
  elif has openssl; then
    openssl dgst -sha256 -r
  else
    fail "checking the download takes sha256sum, shasum or openssl; install one"
  fi
}

choose_platform() {
  case $(uname -m) in
    x86_64 | amd64) cpu=x64 ;;
    aarch64 | arm64) cpu=arm64 ;;
    *) fail "there is no binary for $(uname -m) processors" ;;
  esac
  suffix=''
  case $(uname -s) in
    Linux)
      platform=linux-$cpu
      if ldd --version 2>&1 | grep -qi musl; then platform=$platform-musl; fi
      ;;
    Darwin)
      # A shell under Rosetta reports x86_64.
      if [ "$(sysctl -n sysctl.proc_translated 2>/dev/null)" = 1 ]; then cpu=arm64; fi
      platform=darwin-$cpu
      ;;
    MINGW* | MSYS* | CYGWIN*) platform=windows-x64 suffix=.exe ;;
    *) fail "there is no binary for $(uname -s)" ;;
  esac
}

main() {
  releases=${SEXTANT_RELEASES_URL:-$built_in_url}
  releases=${releases%/}
  [ -n "$releases" ] ||
    fail "this copy of the script knows no release address; set SEXTANT_RELEASES_URL, or build from source with: npm install && npm run build"
  choose_platform
  asset=sextant-$platform$suffix.gz

  folder=${SEXTANT_INSTALL_DIR:-${HOME:?set SEXTANT_INSTALL_DIR}/.local/bin}
  case $folder in
    /* | ?:*) ;;
    \~/*) folder=$HOME/${folder#??} ;;
    *) folder=$PWD/$folder ;;
  esac
  target=$folder/sextant$suffix
  [ ! -d "$target" ] || fail "$target is a folder; choose another SEXTANT_INSTALL_DIR"
  # Beside the target, so that the final rename is atomic.
  { mkdir -p "$folder" && staging=$(mktemp -d "$folder/.sextant-XXXXXX"); } ||
    fail "$folder cannot be written; choose another SEXTANT_INSTALL_DIR"
  trap 'rm -rf "$staging"' EXIT
  trap 'exit 1' HUP INT TERM

  version=${SEXTANT_VERSION:-latest}
  if [ "$version" = latest ]; then
    # Asked once, so that a release published meanwhile cannot mix with this one.
    download "$releases/latest/download/VERSION" "$staging/VERSION"
    version=$(head -n 1 "$staging/VERSION" | tr -d '\r')
  fi
  version=${version#v}
  case $version in
    '' | *[!0-9A-Za-z.-]*) fail "the version is not of the form 1.2.3; check SEXTANT_VERSION and SEXTANT_RELEASES_URL" ;;
  esac

  download "$releases/download/v$version/SHA256SUMS" "$staging/SHA256SUMS"
  expected=$(awk -v name="$asset" '$2 == name { print $1 }' "$staging/SHA256SUMS")
  [ -n "$expected" ] || fail "release $version has no $asset"
  printf 'Downloading Sextant %s for %s\n' "$version" "$platform" >&2
  download "$releases/download/v$version/$asset" "$staging/$asset"
  actual=$(sha256 <"$staging/$asset")
  [ "${actual%% *}" = "$expected" ] || fail "the checksum of $asset is wrong, so nothing was changed; try again"

  fresh=$staging/sextant$suffix
  gzip -dc <"$staging/$asset" >"$fresh" || fail "$asset could not be unpacked; check the free space in $folder"
  chmod 755 "$fresh"
  if ! "$fresh" --version </dev/null >/dev/null; then
    case $platform in
      *-musl) fail "the binary does not run here; it needs libstdc++ (apk add libstdc++)" ;;
      *) fail "the binary does not run here, so nothing was changed" ;;
    esac
  fi
  mv -f "$fresh" "$target"

  printf 'Installed Sextant %s at %s\n' "$version" "$target"
  case :$PATH: in
    *:"$folder":*) printf 'Next, run "sextant build" in a project.\n' ;;
    *) printf 'Add %s to your PATH, then run "sextant build" in a project.\n' "$folder" ;;
  esac
}

{ main; }
