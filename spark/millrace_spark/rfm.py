"""Recency, frequency and monetary scores, and the tables of users, customers and segments."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from millrace_spark.columns import (
    BEHAVIORS,
    MICROS_PER_SECOND,
    compute_average,
    divide_integers,
    round_money,
    sum_columns,
)


def aggregate_users(user_days: DataFrame, orders: DataFrame) -> DataFrame:
    """One row per user. `orders` and the buy days are null for a user who never bought."""
    buy_day = F.when(F.col("buy") > 0, F.col("day"))
    users = user_days.groupBy("user_id").agg(
        *sum_columns("event_count", *BEHAVIORS, "revenue"),
        divide_integers(F.min("first_micros"), MICROS_PER_SECOND).alias("first_ts"),
        divide_integers(F.max("last_micros"), MICROS_PER_SECOND).alias("last_ts"),
        F.count("*").alias("active_days"),
        F.min(buy_day).alias("first_buy_day"),
        F.max(buy_day).alias("last_buy_day"),
        F.min("first_view").alias("first_view"),
        F.max("last_buy").alias("last_buy"),
    )
    return users.join(orders.groupBy("user_id").agg(*sum_columns("orders")), "user_id", "left")


def score_users(users: DataFrame) -> DataFrame:
    """Adds `r_score`, `f_score` and `segment`. Only buyers have scores."""
    buyers = users.where(F.col("buy") > 0)
    recency = F.broadcast(_score_values(buyers, "last_buy_day", "r_score"))
    frequency = F.broadcast(_score_values(buyers, "orders", "f_score"))
    scored = users.join(recency, "last_buy_day", "left").join(frequency, "orders", "left")
    return scored.withColumn("segment", _get_segment())


def compute_users(scored: DataFrame) -> DataFrame:
    """One row per user."""
    return scored.select("user_id", *BEHAVIORS, "first_ts", "last_ts", "active_days", "r_score", "f_score", "segment")


def compute_customers(scored: DataFrame) -> DataFrame:
    """One row per buyer. M is scored on the revenue before it is rounded."""
    buyers = scored.where(F.col("buy") > 0)
    return buyers.join(_score_values(buyers, "revenue", "m_score"), "revenue", "inner").select(
        "user_id",
        "orders",
        round_money(F.col("revenue")).alias("revenue"),
        *("first_buy_day", "last_buy_day", "r_score", "f_score", "m_score", "segment"),
    )


def compute_segments(scored: DataFrame) -> DataFrame:
    """One row per segment."""
    return scored.groupBy("segment").agg(
        F.count("*").alias("users"),
        compute_average(F.sum("event_count"), F.count("*")).alias("avg_events"),
        compute_average(F.sum("buy"), F.count("*")).alias("avg_buys"),
    )


def _score_values(buyers: DataFrame, value_column: str, score_column: str) -> DataFrame:
    """One row per distinct value, scored 1 to 5 by its middle rank. The window runs over the histogram."""
    histogram = buyers.groupBy(value_column).agg(F.count("*").alias("equal"))
    by_value = Window.orderBy(value_column)
    cumulative = F.sum("equal").over(by_value.rowsBetween(Window.unboundedPreceding, Window.currentRow))
    total = F.sum("equal").over(by_value.rowsBetween(Window.unboundedPreceding, Window.unboundedFollowing))
    score = 1 + divide_integers(5 * (2 * cumulative - F.col("equal")), 2 * total)
    return histogram.select(value_column, score.alias(score_column))


def _get_segment() -> Column:
    recency, frequency, is_repeat_buyer = F.col("r_score"), F.col("f_score"), F.col("orders") >= 2
    return (
        F.when(F.col("buy") == 0, "browser")
        .when(is_repeat_buyer & (recency >= 4) & (frequency >= 4), "high_value")
        .when(is_repeat_buyer & (recency <= 2) & (frequency >= 3), "at_risk")
        .otherwise("buyer")
    )
