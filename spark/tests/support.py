import json
from datetime import date, timedelta
from decimal import Decimal

from millrace_spark.dwd import EVENTS_SCHEMA, UNATTRIBUTED_SCHEMA
from millrace_spark.settings import Settings
from millrace_spark.tables import build_tables

FIRST_DAY = date(2024, 1, 1)
SECONDS_PER_TEST_DAY = 100
BEHAVIORS = ("pv", "cart", "fav", "buy", "refund")


def create_event(user_id, event_name, seconds, amount=None, lines=(), **fields):
    """A synthetic DWD row. An event name is its own behaviour or else `other`, and a day lasts 100 seconds."""
    return {
        "user_id": user_id,
        "event_name": event_name,
        "behavior": event_name if event_name in BEHAVIORS else "other",
        "micros": round(seconds * 1_000_000),
        "day": FIRST_DAY + timedelta(seconds // SECONDS_PER_TEST_DAY),
        "amount": amount and Decimal(amount),
        "lines": list(lines) or [create_line()],
    } | fields


def create_line(item_id=None, category_id=None, price=None, quantity="1"):
    return item_id, category_id, price and Decimal(price), Decimal(quantity)


def parse_events(**histories):
    """Each user's history is words such as pv@12: an event name and a time in seconds."""
    words = [(user_id, *word.split("@")) for user_id, history in histories.items() for word in history.split()]
    return [create_event(user_id, name, float(seconds)) for user_id, name, seconds in words]


def build_test_tables(spark, events, tables, unattributed=(), **overrides):
    defaults = {"has_money": True, "dimensions": [], "session_timeout_seconds": 10, "funnels": []}
    return build_tables(
        create_data_frame(spark, events, EVENTS_SCHEMA),
        create_data_frame(spark, unattributed, UNATTRIBUTED_SCHEMA),
        Settings(tables=tables, **defaults | overrides),
    )


def create_data_frame(spark, rows, schema):
    return spark.createDataFrame(spark.sparkContext.parallelize(rows, 1), schema)


def collect_lines(table):
    """The rows as sorted, comma-separated text."""
    return sorted(",".join("" if cell is None else str(cell) for cell in row) for row in table.collect())


def read_written_rows(directory, table):
    parts = (directory / f"table={table}").glob("part-*")
    return [json.loads(line) for part in parts for line in part.read_bytes().splitlines()]
