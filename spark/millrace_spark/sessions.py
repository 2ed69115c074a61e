"""Sessions: a user's consecutive events with no gap longer than the timeout."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from millrace_spark.columns import MICROS_PER_SECOND, divide_integers, has_behavior


def compute_daily_sessions(events: DataFrame, timeout_seconds: float) -> DataFrame:
    """One row per day on which sessions start."""
    sessions = _aggregate_sessions(events, round(timeout_seconds * MICROS_PER_SECOND))
    return sessions.groupBy("day").agg(
        F.count("*").alias("sessions"),
        F.count_if(F.col("event_count") == 1).alias("bounces"),
        F.count_if("is_converted").alias("converted"),
        F.sum("seconds").alias("total_seconds"),
    )


def _aggregate_sessions(events: DataFrame, timeout_micros: int) -> DataFrame:
    """One row per session, which its user and the time of its first event identify."""
    by_time = Window.partitionBy("user_id").orderBy("micros")
    is_continuation = F.col("micros") - F.lag("micros").over(by_time) <= timeout_micros
    marked = events.withColumn("start", F.when(is_continuation, None).otherwise(F.col("micros")))
    start = F.max("start").over(by_time.rowsBetween(Window.unboundedPreceding, Window.currentRow))
    by_session = marked.withColumn("start", start).groupBy("user_id", "start")
    return by_session.agg(
        F.min_by("day", "micros").alias("day"),
        F.count("*").alias("event_count"),
        F.bool_or(has_behavior("buy")).alias("is_converted"),
        divide_integers(F.max("micros") - F.col("start"), MICROS_PER_SECOND).alias("seconds"),
    )
