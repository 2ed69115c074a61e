import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

# Airflow and the DAG read these as they are imported.
home = TemporaryDirectory()
os.environ |= {"AIRFLOW_HOME": home.name, "MILLRACE_HOME": home.name, "AIRFLOW__API__SECRET_KEY": "not for children"}
stored = {
    "format": 1,
    "at": "03:00",
    "timezone": "Asia/Tokyo",
    "timeoutMinutes": 90,
    "retryMinutes": 2,
    "folder": home.name,
    "environment": {"PATH": os.environ["PATH"]},
}
Path(home.name, "nightly.json").write_text(json.dumps(stored))


def pytest_unconfigure():
    home.cleanup()


@pytest.fixture
def settings():
    from millrace_nightly.settings import load_settings

    return load_settings()
