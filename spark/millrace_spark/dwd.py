"""Reads Hive's DWD layer. With the schema given, a missing column is null and an empty directory has no rows."""

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from millrace_spark.columns import apply_sign

EVENTS_SCHEMA = """
    user_id string, event_name string, behavior string, micros bigint, item_id string, order_id string,
    amount decimal(22, 4),
    lines array<struct<item_id: string, category_id: string, price: decimal(16, 4), quantity: decimal(16, 4)>>,
    dimensions array<string>, day date
"""
UNATTRIBUTED_SCHEMA = "day date, revenue decimal(32, 4)"


def read_events(spark: SparkSession, run_directory: str) -> DataFrame:
    """One row per kept event. `lines` is null in a run of plain five-column files."""
    return spark.read.schema(EVENTS_SCHEMA).parquet(f"{run_directory}/dwd_events")


def read_unattributed(spark: SparkSession, run_directory: str) -> DataFrame:
    """One row per day with a purchase or refund that lacks only an id."""
    return spark.read.schema(UNATTRIBUTED_SCHEMA).parquet(f"{run_directory}/dwd_unattributed")


def add_revenue(events: DataFrame) -> DataFrame:
    """Adds `revenue`: what the event adds to purchases less refunds."""
    return events.withColumn("revenue", apply_sign(F.col("amount")))
