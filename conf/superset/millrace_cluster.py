"""The addresses of the cluster's other services."""

import os
import tomllib
from pathlib import Path

PORTS: dict[str, int] = tomllib.loads(Path(__file__).with_name("ports.toml").read_text())
DATABASE_URL = f"postgresql://superset:{os.environ['DATABASE_PASSWORD']}@127.0.0.1:{PORTS['postgres']}/superset"
REDIS_URL = f"redis://:{os.environ['REDIS_PASSWORD']}@127.0.0.1:{PORTS['redis']}/0"

# The connection in superset/databases/.
LAKE_UUID = "6d696c6c-7261-4365-8000-000000000001"
