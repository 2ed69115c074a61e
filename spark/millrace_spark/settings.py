"""The run's settings, as the pipeline writes them for Spark."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Funnel:
    """A configured funnel. Each step is a list of event names, and `by` is the name of a dimension."""

    name: str
    steps: list[list[str]]
    within_seconds: float | None = None
    same_item: bool = False
    by: str | None = None


@dataclass(frozen=True)
class Settings:
    """`tables` names the tables to compute, and `dimensions` names the elements of DWD's array of that name."""

    tables: list[str]
    has_money: bool
    dimensions: list[str]
    session_timeout_seconds: float
    funnels: list[Funnel]


def read_settings(path: Path) -> Settings:
    """Reads a JSON file whose keys are the fields of `Settings`."""
    fields = json.loads(path.read_text(encoding="utf-8"))
    return Settings(**fields | {"funnels": [Funnel(**funnel) for funnel in fields["funnels"]]})
