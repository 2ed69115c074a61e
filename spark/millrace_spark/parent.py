"""Synchronisation with the pipeline. spark-submit passes on no standard input, so both functions poll."""

import os
import time
from pathlib import Path
from threading import Thread

POLL_SECONDS = 0.2


def wait_for_file(path: Path) -> None:
    """Returns once `path` exists."""
    while not path.exists():
        time.sleep(POLL_SECONDS)


def exit_with_process(pid: int) -> None:
    """Ends this process when the process `pid` has ended, so that a killed run leaves no application on YARN."""

    def poll_process() -> None:
        try:
            while True:
                os.kill(pid, 0)
                time.sleep(POLL_SECONDS)
        except ProcessLookupError:
            os._exit(1)

    Thread(target=poll_process, daemon=True).start()
