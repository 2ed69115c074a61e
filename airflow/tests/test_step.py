import json
import sys

import pytest
from airflow.sdk.exceptions import AirflowException, AirflowFailException, AirflowSkipException, AirflowTaskTimeout

from millrace_nightly import task as task_module
from millrace_nightly.command import Command
from millrace_nightly.step import Step

CONTEXT = {"run_id": "a run", "params": {}}
# Like the pipeline, this program cleans up on SIGTERM, unless it receives a second signal.
CLEANS_UP_ON_SIGTERM = """
import signal, sys, time
def stop(*_):
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    print("stopping", file=sys.stderr)
    time.sleep(0.5)
    print("cleaned up", file=sys.stderr)
    sys.exit(3)
signal.signal(signal.SIGTERM, stop)
print("working", file=sys.stderr)
time.sleep(60)
"""


def build_python_command(code):
    return [sys.executable, "-c", code]


@pytest.fixture
def execute(monkeypatch, settings):
    def run(code, decision="{'arguments': sys.argv[1:]}", context=CONTEXT):
        monkeypatch.setattr(
            task_module, "MILLRACE", build_python_command(f"import json, sys; print(json.dumps({decision}))")
        )
        Step(task_id="jobs", settings=settings, command=build_python_command(code)).execute(context)

    return run


@pytest.mark.parametrize(
    ("status", "kind"), [(1, AirflowFailException), (2, AirflowFailException), (3, AirflowException)]
)
def test_only_could_not_run_is_retried_and_each_reports_the_cause(execute, status, kind):
    with pytest.raises(AirflowException, match="the cause") as failure:
        execute(f"import sys; print('the cause', file=sys.stderr); sys.exit({status})")
    assert failure.type is kind


def test_a_killed_command_is_retried(execute):
    with pytest.raises(AirflowException, match="status -9") as failure:
        execute("import os; os.kill(os.getpid(), 9)")
    assert failure.type is AirflowException


def test_a_skipped_task_runs_nothing(execute):
    with pytest.raises(AirflowSkipException, match="no input"):
        execute("raise SystemExit(3)", decision="{'skip': 'no input'}")


def test_parameters_arrive_as_typed_and_airflows_keys_do_not(execute, tmp_path):
    params = {"input": ["it's $(date) {{ ds }}; 日本.csv"]}
    received = tmp_path / "received.json"
    code = f"import json, os, sys; open({str(received)!r}, 'w').write(json.dumps([sys.argv[-1], list(os.environ)]))"
    execute(code, context=CONTEXT | {"params": params})
    argument, variables = json.loads(received.read_text())
    assert json.loads(argument.removeprefix("--params=")) == params
    assert "MILLRACE_HOME" in variables
    assert not [name for name in variables if name.startswith("AIRFLOW")]


def test_a_command_that_is_stopped_repeatedly_still_cleans_up(settings):
    command = Command(build_python_command(CLEANS_UP_ON_SIGTERM), settings.directory, settings.environment)
    result = command.run(lambda line: line in ("working", "stopping") and command.stop())
    assert (result.status, result.stderr_tail) == (3, "working\nstopping\ncleaned up")


def test_a_timeout_waits_for_the_command_to_clean_up(settings):
    lines = []

    def log(line):
        lines.append(line)
        if line == "working":
            raise AirflowTaskTimeout

    with pytest.raises(AirflowTaskTimeout):
        Command(build_python_command(CLEANS_UP_ON_SIGTERM), settings.directory, settings.environment).run(log)
    assert lines[-1] == "cleaned up"
