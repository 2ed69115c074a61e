"""Superset's settings. It reads its secret key from the environment by itself."""

import logging

from millrace_cache import get_key_prefix
from millrace_cluster import DATABASE_URL, REDIS_URL
from millrace_session import configure_sessions
from superset.config import TALISMAN_CONFIG

SQLALCHEMY_DATABASE_URI = DATABASE_URL
# A connection for each of the server's threads, renewed if PostgreSQL has restarted.
SQLALCHEMY_ENGINE_OPTIONS = {"pool_size": 12, "pool_pre_ping": True}

CACHE_CONFIG = {"CACHE_TYPE": "RedisCache", "CACHE_REDIS_URL": REDIS_URL, "CACHE_KEY_PREFIX": "superset:"}
DATA_CACHE_CONFIG = {**CACHE_CONFIG, "CACHE_KEY_PREFIX": get_key_prefix}

# A browser shares cookies among the ports of one host.
SESSION_COOKIE_NAME = "superset_session"
# Otherwise every request would write its session to Redis.
SESSION_REFRESH_EACH_REQUEST = False
FLASK_APP_MUTATOR = configure_sessions

# Blocks the image by which every page would report to scarf.sh.
policy = TALISMAN_CONFIG["content_security_policy"]
policy["img-src"] = [source for source in policy["img-src"] if "scarf.sh" not in source]

# On loopback, compressing takes longer than sending.
COMPRESS_REGISTER = False
# While a run has all the cores, a chart can take more than the usual minute.
SUPERSET_WEBSERVER_TIMEOUT = 300

# SQL Lab announces a truncated download only if it has the default limit, shows that many rows, and does not stream.
DEFAULT_SQLLAB_LIMIT = DISPLAY_MAX_ROW = SQL_MAX_ROW = 100_000
CSV_STREAMING_ROW_THRESHOLD = SQL_MAX_ROW + 1

LOG_LEVEL = logging.WARNING
# It warns on every page of a spinner that its own package lacks.
logging.getLogger("superset.views.base").setLevel(logging.ERROR)

# The report's colours, which are distinguishable with colour blindness.
EXTRA_CATEGORICAL_COLOR_SCHEMES = [
    {
        "id": "millrace",
        "label": "Millrace",
        "isDefault": True,
        "colors": ["#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#d55e00", "#6b7280"],
    }
]
