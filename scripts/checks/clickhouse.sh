#!/usr/bin/env bash
# Installs chdb, an embedded ClickHouse, and compares the funnel counts with those of its windowFunnel.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export PATH=$PWD/.venv/bin:$PATH PYTHONDONTWRITEBYTECODE=1 UV_SYSTEM_CERTS=1

[[ -x .venv/bin/uv ]] || { python3 -m venv .venv && .venv/bin/pip install --quiet uv; }
uv pip install --quiet --python .venv chdb==4.6.0

npx vitest run --project clickhouse
