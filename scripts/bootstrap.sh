# shellcheck shell=bash
# Sourced by the launchers: installs and builds the checkout if it is outdated, and defines `millrace`.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

millrace() { exec node "$root/dist/cli/main.mjs" "$@"; }

# Whether anything among the other arguments is newer than the first.
is_outdated() { [[ ! -e $1 || -n $(find "${@:2}" -newer "$1" -print -quit) ]]; }

prepare_checkout() (
  cd "$root" || exit
  if is_outdated node_modules/.package-lock.json package-lock.json; then
    echo 'Installing dependencies…' && npm ci --loglevel=error --no-audit --no-fund --include=dev || exit
  fi
  if is_outdated dist/.built src jobs scripts/build.ts package-lock.json; then
    echo 'Building…' && npm run --silent build
  fi
)

if [[ ! $(node --version 2>/dev/null) =~ ^v([0-9]+) ]] || ((BASH_REMATCH[1] < 26)); then
  echo 'millrace: Node 26 or newer is needed, and was not found on PATH. Get it from https://nodejs.org.' >&2
  exit 3
fi
# An installed package comes built, without its sources.
if [[ -d $root/src ]]; then prepare_checkout </dev/null >&2 || exit 3; fi
