"""Runs the DAG's tasks as the cluster's owner, for an Airflow that has a service account.

A client names a task and its run's parameters. The command, directory and environment come from the owner's files.
"""

import json
import os
import signal
import sys
from contextlib import suppress
from dataclasses import asdict
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from threading import Thread
from typing import Any

from millrace_nightly.client import open_socket_path
from millrace_nightly.graph import load_tasks, read_tasks
from millrace_nightly.settings import load_settings, read_settings
from millrace_nightly.task import LocalTask, TaskRequest


class RequestHandler(StreamRequestHandler):
    def handle(self) -> None:
        # A health check sends nothing.
        if line := self.rfile.readline():
            try:
                self._send(result=self._execute(**json.loads(line)))
            except Exception as error:  # noqa: BLE001 (the client raises it)
                self._send(error=str(error))

    def _execute(self, operation: str, arguments: dict[str, Any]) -> Any:
        match operation:
            case "read_settings":
                return read_settings()
            case "read_tasks":
                return read_tasks(load_settings())
            case "run_task":
                return self._run_task(TaskRequest(**arguments))
        raise ValueError(f'The task runner has no operation "{operation}".')

    def _run_task(self, request: TaskRequest) -> dict[str, Any]:
        settings = load_settings()
        commands = {definition.id: definition.command for definition in load_tasks(settings)}
        if request.task_id not in commands:
            raise ValueError(f'The nightly run has no task "{request.task_id}".')
        task = LocalTask(request, settings, commands[request.task_id])
        Thread(target=self._stop_at_end_of_input, args=[task], daemon=True).start()
        return asdict(task.run(lambda line: self._send(log=line)))

    def _stop_at_end_of_input(self, task: LocalTask) -> None:
        with suppress(OSError):
            self.connection.recv(1)
        task.stop()

    def _send(self, **message: Any) -> None:
        # A task whose client has gone must still clean up.
        with suppress(OSError):
            self.wfile.write(json.dumps(message).encode() + b"\n")


def create_server() -> ThreadingUnixStreamServer:
    """Listens on a socket that only the owner and the home's group, which is the service account's, can use."""
    with open_socket_path() as path:
        with suppress(FileNotFoundError):
            os.unlink(path)
        server = ThreadingUnixStreamServer(path, RequestHandler)
        os.chown(path, -1, os.stat(os.environ["MILLRACE_HOME"]).st_gid)
        os.chmod(path, 0o660)
    return server


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # Closing the server waits for the tasks that are cleaning up.
    with create_server() as runner:
        runner.serve_forever()
