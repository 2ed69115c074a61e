#!/usr/bin/env bash
# Installs what the tests need, then runs the linters, the type checkers and every test, on the real cluster too.
set -euo pipefail
# shellcheck source=scripts/bootstrap.sh
source "$(dirname "${BASH_SOURCE[0]}")/bootstrap.sh"
cd "$root"

if ! command -v chromium >/dev/null && { ((EUID != 0)) || ! command -v apt-get >/dev/null; }; then
  echo 'The tests need "chromium" on PATH. On Debian: sudo apt-get install chromium' >&2
  exit 3
fi

install_cluster() { node test/support/install-cluster.ts; }

run_checks() {
  npm run --silent lint
  for check in scripts/checks/*.sh; do
    echo "$check"
    bash "$check"
  done
}

run_local_tests() {
  if ! command -v chromium >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
  fi
  npx vitest run --project quick --project registry
}

# Installing mostly waits for downloads, and the checks use one core, so these three run concurrently.
declare -A pids
# A background task ignores Ctrl-C, so each gets a process group, which is terminated on a signal.
set -m
trap 'kill -- "${pids[@]/#/-}" 2>/dev/null; exit 3' INT TERM
for task in install_cluster run_checks run_local_tests; do
  (
    "$task" 2>&1 | sed -u "s/^/[$task] /"
    echo "[$task] finished after $SECONDS s"
  ) </dev/null &
  pids[$task]=$!
done
set +m
failed_tasks=()
for task in "${!pids[@]}"; do wait "${pids[$task]}" || failed_tasks+=("$task"); done
trap - INT TERM
if ((${#failed_tasks[@]} > 0)); then
  echo "Failed: ${failed_tasks[*]}" >&2
  exit 1
fi

# The services have timeouts of their own, so these tests get the whole machine.
npx vitest run --project cluster
