"""Runs the Millrace pipeline, with one task for each stage. Stages that do not need each other run concurrently.

Nothing is published unless `gate` passes. A skipped task logs the reason.

A run that is triggered with an input or dates writes to `manual/` in the output directory, and does not update the
dashboards. Triggered without them, it is the same as a scheduled run.
"""

from datetime import timedelta
from functools import partial

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, CronTriggerTimetable, Param, TriggerRule, task

from millrace_nightly.graph import load_tasks
from millrace_nightly.logs import prune_logs
from millrace_nightly.settings import load_settings
from millrace_nightly.step import Step
from millrace_nightly.webhook import report_failure

settings = load_settings()
tasks = load_tasks(settings)
optional_ids = {definition.id for definition in tasks if definition.is_optional}


def create_date_param(title: str) -> Param:
    return Param(None, type=["null", "string"], format="date", title=title)


with DAG(
    "nightly",
    description="Compute, check and publish the tables",
    doc_md=__doc__,
    # A new Airflow waits for the next scheduled time, and does not catch up on the previous one.
    schedule=CronTriggerTimetable(settings.cron, timezone=settings.timezone, run_immediately=timedelta(minutes=5)),
    catchup=False,
    max_active_runs=1,
    params={
        "input": Param(
            None,
            type=["null", "array", "string"],
            items={"type": "string"},
            title="Input",
            description="Files, directories, globs, hdfs:// or s3:// paths, one on each line",
        ),
        "from": create_date_param("First day to keep"),
        "to": create_date_param("Last day to keep"),
    },
    default_args={
        "trigger_rule": TriggerRule.NONE_FAILED,
        "retries": 1,
        "retry_delay": settings.retry_delay,
        "execution_timeout": settings.timeout,
        "on_failure_callback": partial(report_failure, settings.webhook),
    },
) as dag:
    for definition in tasks:
        ignores_failures = bool(definition.needs) and optional_ids.issuperset(definition.needs)
        [dag.get_task(need) for need in definition.needs] >> Step(
            task_id=definition.id,
            settings=settings,
            command=definition.command,
            retries=0 if definition.is_optional else 1,
            execution_timeout=definition.timeout,
            trigger_rule=TriggerRule.ALL_DONE if ignores_failures else TriggerRule.NONE_FAILED,
        )
    # Airflow derives a run's state from its leaf tasks, so a failed optional task fails the run through `done`.
    [dag.get_task(task_id) for task_id in (*sorted(optional_ids), tasks[-1].id)] >> EmptyOperator(task_id="done")
    task(prune_logs)()
