"""Prefixes cache keys with the lake's published version, so the cache needs no invalidation."""

import logging
import threading
import time
import uuid

import trino
from flask import g
from millrace_cluster import LAKE_UUID, PORTS

# Each publish and each rollback sets a unique comment on the lake's `current` view.
VERSION_QUERY = """
select comment from system.metadata.table_comments
where catalog_name = 'iceberg' and table_name = 'current' and schema_name = '{lake}'
"""


class VersionReader:
    """Reads the version for concurrent threads. A thread reuses only a query that started after its own call."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.results: dict[str, tuple[float, str]] = {}

    def read(self, lake: str) -> str:
        requested_at = time.monotonic()
        with self.lock:
            if lake not in self.results or self.results[lake][0] < requested_at:
                self.results[lake] = (time.monotonic(), query_version(lake))
            return self.results[lake][1]


version_reader = VersionReader()


def get_key_prefix() -> str:
    """One prefix for a whole request, taken before its query, so no result is stored under a later version."""
    if "lake_version" not in g:
        lake = get_lake_schema()
        g.lake_version = f"{lake}:{version_reader.read(lake)}:"
    return g.lake_version


def get_lake_schema() -> str:
    """The schema behind the gold views that the dashboards read."""
    # Superset loads its configuration, and so this module, before its models can be imported.
    from superset import db
    from superset.models.core import Database

    uri = db.session.query(Database.sqlalchemy_uri).filter_by(uuid=LAKE_UUID).scalar() or ""
    return "lake" + uri.rpartition("/gold")[2]


def query_version(lake: str) -> str:
    """The comment of the `current` view, or a random string, which matches no cache key, if it cannot be read."""
    try:
        with trino.dbapi.connect(host="127.0.0.1", port=PORTS["trino"], user="superset", max_attempts=1) as connection:
            rows = connection.cursor().execute(VERSION_QUERY.format(lake=lake.replace("'", "''"))).fetchall()
    except trino.exceptions.Error:
        logging.getLogger(__name__).exception("Cannot read the lake's version")
        rows = []
    return rows[0][0] if rows else uuid.uuid4().hex
