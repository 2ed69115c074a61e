"""The DAG's tasks, which the CLI derives from the pipeline's stage graph."""

import json
import subprocess
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from millrace_nightly.client import RunnerCall, has_runner
from millrace_nightly.settings import MILLRACE, RUN_PIPELINE, Settings


@dataclass(frozen=True)
class TaskDefinition:
    """One task. If an optional one fails, the tasks that need it still run."""

    id: str
    needs: list[str]
    command: list[str]
    is_optional: bool
    timeout: timedelta


def load_tasks(settings: Settings) -> list[TaskDefinition]:
    """Returns the tasks of `millrace nightly tasks`, each after those that it needs."""
    return [parse_task(task, settings) for task in read_tasks(settings)]


def read_tasks(settings: Settings) -> Any:
    """Returns the JSON that `millrace nightly tasks` prints."""
    if has_runner():
        return RunnerCall("read_tasks").run()
    return json.loads(subprocess.check_output([*MILLRACE, "nightly", "tasks"], env=settings.environment))


def parse_task(task: dict[str, Any], settings: Settings) -> TaskDefinition:
    cli_command = [*MILLRACE, *task["command"]] if "command" in task else []
    max_timeout = timedelta(minutes=task["maxMinutes"]) if "maxMinutes" in task else settings.timeout
    return TaskDefinition(
        id=task["id"],
        needs=task["needs"],
        command=RUN_PIPELINE if task.get("isStage") else cli_command,
        is_optional=task.get("isOptional", False),
        timeout=min(settings.timeout, max_timeout),
    )
