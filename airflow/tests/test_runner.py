import json
import os
import sys
from datetime import timedelta
from threading import Thread

import pytest
from airflow.sdk.exceptions import AirflowTaskTimeout
from test_step import CLEANS_UP_ON_SIGTERM, build_python_command

from millrace_nightly import runner, task
from millrace_nightly.client import RunnerCall
from millrace_nightly.graph import TaskDefinition


@pytest.fixture(autouse=True)
def server(monkeypatch):
    definition = TaskDefinition("jobs", [], build_python_command(CLEANS_UP_ON_SIGTERM), False, timedelta(minutes=1))
    monkeypatch.setattr(runner, "load_tasks", lambda _: [definition])
    monkeypatch.setattr(task, "MILLRACE", [sys.executable, "-c", f"print({json.dumps({'arguments': []})!r})"])
    with runner.create_server() as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield
        server.shutdown()


def create_call(task_id="jobs", **arguments):
    return RunnerCall("run_task", task_id=task_id, run_id="a run", params={}, **arguments)


def test_the_settings_are_served_on_a_socket_that_others_cannot_use():
    assert RunnerCall("read_settings").run()["timezone"] == "Asia/Tokyo"
    assert os.stat(f"{os.environ['MILLRACE_HOME']}/task-runner.sock").st_mode & 0o777 == 0o660


def test_a_client_cannot_choose_the_command():
    with pytest.raises(RuntimeError, match='no task "--help"'):
        create_call("--help").run()
    with pytest.raises(RuntimeError, match="unexpected keyword argument 'command'"):
        create_call(command=["true"]).run()


def test_a_stopped_task_cleans_up_and_reports_its_status():
    call = create_call()
    result = call.run(lambda line: line == "working" and call.stop())
    assert result == {"status": 3, "stderr_tail": "working\nstopping\ncleaned up", "skip_reason": None}


def test_a_timeout_waits_for_the_task_to_clean_up():
    lines = []

    def log(line):
        lines.append(line)
        if line == "working":
            raise AirflowTaskTimeout

    with pytest.raises(AirflowTaskTimeout):
        create_call().run(log)
    assert lines[-1] == "cleaned up"
