"""The operator of the DAG's tasks."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from airflow.sdk import BaseOperator, Context
from airflow.sdk.exceptions import AirflowException, AirflowFailException, AirflowSkipException

from millrace_nightly.client import RunnerCall, has_runner
from millrace_nightly.settings import Settings
from millrace_nightly.task import LocalTask, TaskRequest, TaskResult

GATE_FAILED = 1
BAD_INPUT = 2


class Step(BaseOperator):
    """Runs a task's commands, through the task runner if there is one, and maps their status to Airflow's."""

    def __init__(self, *, settings: Settings, command: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.settings = settings
        self.command = command
        self._running: LocalTask | RunnerCall | None = None

    def execute(self, context: Context) -> None:
        result = self._run_task(TaskRequest(self.task_id, context["run_id"], dict(context["params"])))
        if result.skip_reason:
            raise AirflowSkipException(result.skip_reason)
        if result.status in (GATE_FAILED, BAD_INPUT):
            # A retry would fail in the same way, and Airflow does not retry this exception.
            raise AirflowFailException(result.stderr_tail)
        if result.status != 0:
            raise AirflowException(result.stderr_tail or f"The command ended with status {result.status}.")

    def on_kill(self) -> None:
        if self._running:
            self._running.stop()

    def _run_task(self, request: TaskRequest) -> TaskResult:
        if has_runner():
            self._running = RunnerCall("run_task", **asdict(request))
            return TaskResult(**self._running.run(self.log.info))
        self._running = LocalTask(request, self.settings, self.command)
        return self._running.run(self.log.info)
