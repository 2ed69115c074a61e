"""The client of `runner.py`. Each side sends JSON objects, one on each line."""

import json
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from millrace_nightly.command import GRACE_SECONDS


def has_runner() -> bool:
    """Whether this process has a service account, and so reaches the owner's files only through the task runner."""
    return "MILLRACE_TASK_RUNNER" in os.environ


@contextmanager
def open_socket_path() -> Iterator[str]:
    """Yields a short path to the runner's socket, since the home's own may exceed the 107 bytes of a socket address."""
    home = os.open(os.environ["MILLRACE_HOME"], os.O_PATH)
    try:
        yield f"/proc/self/fd/{home}/task-runner.sock"
    finally:
        os.close(home)


class RunnerCall:
    """One request to the task runner."""

    def __init__(self, operation: str, **arguments: Any) -> None:
        self._request = json.dumps({"operation": operation, "arguments": arguments}).encode()
        self._socket = socket.socket(socket.AF_UNIX)

    def run(self, log: Callable[[str], object] = print) -> Any:
        """Returns the result. An exception, such as a timeout, stops the task, and waits for it to clean up."""
        with self._socket, self._socket.makefile("rb") as messages:
            try:
                with open_socket_path() as path:
                    self._socket.connect(path)
            except OSError as error:
                raise RuntimeError("Could not connect to the task runner. Run: millrace cluster start") from error
            self._socket.sendall(self._request + b"\n")
            try:
                return read_result(messages, log)
            except BaseException:
                self.stop()
                self._socket.settimeout(GRACE_SECONDS)
                with suppress(OSError, RuntimeError):
                    read_result(messages, log)
                raise

    def stop(self) -> None:
        """The runner stops a task at the end of its input, which also comes if this process is killed."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)


def read_result(messages: BinaryIO, log: Callable[[str], object]) -> Any:
    for message in map(json.loads, messages):
        if "result" in message:
            return message["result"]
        if "error" in message:
            raise RuntimeError(message["error"])
        log(message["log"])
    raise RuntimeError("The task runner exited. See why with: millrace cluster logs task-runner")
