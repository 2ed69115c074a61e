"""Runs a Millrace command so that it can stop its YARN applications, however the task ends."""

import shlex
import subprocess
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from tempfile import NamedTemporaryFile, TemporaryFile

POLL_SECONDS = 0.2
# After a timeout, Airflow gives a task 60 seconds to exit.
GRACE_SECONDS = 50
STDERR_TAIL_LINES = 12


@dataclass(frozen=True)
class CommandResult:
    status: int
    stdout: str
    stderr_tail: str


class Command:
    """A subprocess with its own process group and no pipes, since Airflow kills a cleared task's group at once."""

    def __init__(self, arguments: list[str], directory: str, environment: dict[str, str]) -> None:
        self._arguments = arguments
        self._directory = directory
        self._environment = environment
        self._process: subprocess.Popen[bytes] | None = None
        self._stop_requested = False
        self._stopping = False

    def run(self, log: Callable[[str], object]) -> CommandResult:
        """Runs the command until it exits, and logs its stderr. An exception, such as a timeout, stops the command."""
        log(f"Running {shlex.join(self._arguments)}")
        lines: deque[str] = deque(maxlen=STDERR_TAIL_LINES)
        with (
            TemporaryFile() as stdout,
            NamedTemporaryFile() as stderr,
            open(stderr.name, encoding="utf-8", errors="replace") as messages,
        ):

            def forward_stderr() -> None:
                for line in messages.read().splitlines():
                    lines.append(line)
                    log(line)

            self._process = process = subprocess.Popen(
                self._arguments,
                cwd=self._directory,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
            try:
                while not wait_for_exit(process, POLL_SECONDS):
                    # The request may have come before the process existed.
                    if self._stop_requested:
                        self.stop()
                    forward_stderr()
            finally:
                self.stop()
                if not wait_for_exit(process, GRACE_SECONDS):
                    process.kill()
                forward_stderr()
            stdout.seek(0)
            return CommandResult(process.returncode, stdout.read().decode(), "\n".join(lines))

    def stop(self) -> None:
        """Sends SIGTERM, only once: a second signal would end the command before it cleans up."""
        self._stop_requested = True
        if self._process and not self._stopping:
            self._stopping = True
            self._process.terminate()


def wait_for_exit(process: subprocess.Popen[bytes], seconds: float) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None
