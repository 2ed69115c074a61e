"""Runs the commands of one task, as the account of this process."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from millrace_nightly.command import Command, CommandResult
from millrace_nightly.settings import MILLRACE, Settings

COULD_NOT_RUN = 3


@dataclass(frozen=True)
class TaskRequest:
    """The task's id, and the id and parameters of the DAG's run."""

    task_id: str
    run_id: str
    params: dict[str, Any]


@dataclass(frozen=True)
class TaskResult:
    status: int
    stderr_tail: str = ""
    skip_reason: str | None = None


class LocalTask:
    """Runs `millrace nightly prepare`, and then `command`, if it is set, with the arguments that it printed."""

    def __init__(self, request: TaskRequest, settings: Settings, command: Sequence[str]) -> None:
        self._request = request
        self._settings = settings
        self._command = command
        self._running: Command | None = None
        self._stopped = False

    def run(self, log: Callable[[str], object]) -> TaskResult:
        # The parameters pass through no shell and no template.
        trigger = [f"--run={self._request.run_id}", f"--params={json.dumps(self._request.params)}"]
        result = self._run_command([*MILLRACE, "nightly", "prepare", self._request.task_id, *trigger], log)
        if result.status == 0:
            decision = json.loads(result.stdout)
            if "skip" in decision:
                return TaskResult(0, skip_reason=decision["skip"])
            if self._command:
                result = self._run_command([*self._command, *decision["arguments"]], log)
        return TaskResult(result.status, result.stderr_tail)

    def stop(self) -> None:
        self._stopped = True
        if self._running:
            self._running.stop()

    def _run_command(self, arguments: list[str], log: Callable[[str], object]) -> CommandResult:
        self._running = Command(arguments, self._settings.directory, self._settings.environment)
        if self._stopped:
            return CommandResult(COULD_NOT_RUN, "", "The task was stopped.")
        return self._running.run(log)
