"""Log retention. Airflow itself never removes task logs."""

import shutil
import time
from pathlib import Path

from airflow.sdk import conf

RETENTION_DAYS = 90


def prune_logs() -> None:
    """Removes the logs of this DAG's runs once they are 90 days old."""
    oldest = time.time() - RETENTION_DAYS * 86_400
    for run in Path(conf.get_mandatory_value("logging", "base_log_folder")).glob("dag_id=nightly/run_id=*"):
        if run.stat().st_mtime < oldest:
            shutil.rmtree(run)
