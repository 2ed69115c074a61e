import os
import time
from datetime import timedelta

import pytest

from millrace_nightly.logs import prune_logs
from millrace_nightly.settings import PACKAGE, load_settings
from nightly import dag

STAGES = ["plan", "jobs", "user-jobs", "hive", "spark", "spotify", "dbt", "gate", "publish"]


def test_runs_daily_in_the_configured_zone():
    assert (dag.timetable.expression, dag.timetable.timezone) == ("0 3 * * *", "Asia/Tokyo")
    assert (dag.catchup, dag.max_active_runs) == (False, 1)


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_calls_the_launcher_with_a_timeout_and_one_retry(name):
    stage = dag.get_task(name)
    assert stage.command == ["bash", str(PACKAGE / "scripts/run_pipeline.sh")]
    assert (stage.retries, stage.retry_delay.seconds, stage.execution_timeout) == (1, 120, timedelta(minutes=90))


def test_only_a_failed_fetch_lets_later_tasks_run_and_it_still_fails_the_run():
    assert dag.get_task("publish").get_flat_relative_ids(upstream=True) > {"wait_for_input", "freshness", "gate"}
    [tolerant] = [task for task in dag.tasks if task.trigger_rule != "none_failed"]
    assert (tolerant.trigger_rule, tolerant.upstream_task_ids) == ("all_done", {"fetch_spotify"})
    assert any("fetch_spotify" in leaf.upstream_task_ids for leaf in dag.leaves)


def test_stages_that_do_not_need_each_other_can_run_concurrently():
    assert dag.get_task("dbt").get_flat_relative_ids(upstream=True).isdisjoint({"jobs", "hive", "spark"})
    assert dag.get_task("hive").upstream_task_ids == {"jobs", "freshness"}


def test_missing_settings_name_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setenv("MILLRACE_HOME", str(tmp_path))
    with pytest.raises(RuntimeError, match="millrace nightly apply"):
        load_settings()


def test_prunes_only_its_own_old_logs(monkeypatch, tmp_path):
    monkeypatch.setenv("AIRFLOW__LOGGING__BASE_LOG_FOLDER", str(tmp_path))
    ages = {"dag_id=nightly/run_id=old": 91, "dag_id=nightly/run_id=new": 89, "dag_id=other/run_id=old": 91}
    for name, days in ages.items():
        (tmp_path / name).mkdir(parents=True)
        os.utime(tmp_path / name, (time.time() - days * 86_400,) * 2)
    prune_logs()
    assert [name for name in ages if not (tmp_path / name).exists()] == ["dag_id=nightly/run_id=old"]
