"""Notifies the configured webhook of a task that has failed after its last retry."""

import json
import logging
from http.client import HTTPException
from urllib.request import Request, urlopen

from airflow.sdk import Context

TIMEOUT_SECONDS = 10


def report_failure(url: str | None, context: Context) -> None:
    """Posts the failure as JSON. Chat services show its `text`."""
    if url is None:
        return
    instance = context["ti"]
    reason = str(context.get("exception") or "The task was ended from outside.")
    failure = {
        "text": f"Millrace: {instance.task_id} failed in run {instance.run_id}.\n{reason}",
        "level": "error",
        "run": instance.run_id,
        "task": instance.task_id,
        "reason": reason,
        "log": instance.log_url,
    }
    try:
        request = Request(url, json.dumps(failure).encode(), {"Content-Type": "application/json"})
        urlopen(request, timeout=TIMEOUT_SECONDS).close()
    except (OSError, HTTPException, ValueError) as error:
        # The address is a secret, and some errors' messages quote it.
        logging.getLogger(__name__).error("The webhook failed: %s", getattr(error, "reason", type(error).__name__))
