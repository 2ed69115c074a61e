"""The settings that `millrace nightly apply` wrote for the DAG."""

import json
import os
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

from millrace_nightly.client import RunnerCall, has_runner

FORMAT = 1
PACKAGE = Path(__file__).resolve().parents[3]
MILLRACE = ["node", str(PACKAGE / "dist/cli/main.mjs")]
RUN_PIPELINE = ["bash", str(PACKAGE / "scripts/run_pipeline.sh")]
# Airflow's other variables hold secrets. The supervisor identifies the scheduler's processes by MILLRACE_SERVICE.
INHERITED = ("LANG", "MILLRACE_HOME", "MILLRACE_SERVICE")


@dataclass(frozen=True)
class Settings:
    cron: str
    timezone: str
    timeout: timedelta
    retry_delay: timedelta
    webhook: str | None = field(repr=False)
    directory: str
    environment: dict[str, str]


def read_settings() -> Any:
    """Returns the JSON of the settings in the cluster's home, which only the owner can read."""
    if has_runner():
        return RunnerCall("read_settings").run()
    file = Path(os.environ["MILLRACE_HOME"], "nightly.json")
    stored = json.loads(file.read_bytes()) if file.exists() else {}
    if stored.get("format") != FORMAT:
        raise RuntimeError(f"{file} is missing or of another version. Write it with: millrace nightly apply")
    return stored


def load_settings() -> Settings:
    """Reads and parses the settings."""
    stored = read_settings()
    hour, minute = map(int, stored["at"].split(":"))
    return Settings(
        cron=f"{minute} {hour} * * *",
        timezone=stored["timezone"],
        timeout=timedelta(minutes=stored["timeoutMinutes"]),
        retry_delay=timedelta(minutes=stored["retryMinutes"]),
        webhook=stored.get("webhook"),
        directory=stored["folder"],
        environment=stored["environment"] | {name: os.environ[name] for name in INHERITED if name in os.environ},
    )
