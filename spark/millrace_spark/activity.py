"""Events aggregated by user and day, and the tables that count active users."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from millrace_spark.columns import (
    BEHAVIORS,
    count_behaviors,
    get_dimension_value,
    has_behavior,
    sum_columns,
    sum_revenue,
)

WEEK_DAYS = 7
MONTH_DAYS = 30


def aggregate_user_days(events: DataFrame) -> DataFrame:
    """One row per user and active day, with the user's first and next active days."""
    user_days = events.groupBy("user_id", "day").agg(
        F.count("*").alias("event_count"),
        *count_behaviors(),
        *sum_columns("revenue"),
        F.min("micros").alias("first_micros"),
        F.max("micros").alias("last_micros"),
        F.min(F.when(has_behavior("pv"), F.col("micros"))).alias("first_view"),
        F.max(F.when(has_behavior("buy"), F.col("micros"))).alias("last_buy"),
    )
    by_day = Window.partitionBy("user_id").orderBy("day")
    cohort_day = F.min("day").over(by_day.rowsBetween(Window.unboundedPreceding, Window.currentRow))
    return user_days.withColumns({"cohort_day": cohort_day, "next_day": F.lead("day").over(by_day)})


def compute_daily(user_days: DataFrame) -> DataFrame:
    """One row per day."""
    return user_days.groupBy("day").agg(
        F.count("*").alias("dau"), *sum_columns(*BEHAVIORS), F.count("last_buy").alias("buyers")
    )


def compute_active_users(user_days: DataFrame) -> DataFrame:
    """One row per day with events. An active day covers the following days, up to the user's next active day."""
    max_age = F.least(F.datediff("next_day", "day"), F.lit(MONTH_DAYS)) - 1
    covered = user_days.select("day", "cohort_day", F.explode(F.sequence(F.lit(0), max_age)).alias("age"))
    is_active = F.col("age") == 0
    counts = covered.groupBy(F.date_add("day", "age").alias("day")).agg(
        F.count_if(is_active).alias("dau"),
        F.count_if(F.col("age") < WEEK_DAYS).alias("wau"),
        F.count("*").alias("mau"),
        F.count_if(is_active & (F.col("day") == F.col("cohort_day"))).alias("new_users"),
    )
    return counts.where(F.col("dau") > 0)


def compute_daily_events(events: DataFrame) -> DataFrame:
    """One row per day and event name."""
    per_user = events.groupBy("user_id", "day", F.col("event_name").alias("event")).agg(F.count("*").alias("events"))
    return per_user.groupBy("day", "event").agg(*sum_columns("events"), F.count("*").alias("users"))


def compute_breakdowns(events: DataFrame, dimensions: list[str], has_money: bool) -> DataFrame:
    """One row per day, dimension and value."""
    pairs = [
        F.struct(F.lit(name).alias("dimension"), get_dimension_value(index).alias("value"))
        for index, name in enumerate(dimensions)
    ]
    values = events.select("user_id", "day", "revenue", F.inline(F.array(*pairs)))
    key = ("day", "dimension", "value")
    per_user = values.groupBy("user_id", *key).agg(F.count("*").alias("events"), *sum_columns("revenue"))
    return per_user.groupBy(*key).agg(*sum_columns("events"), F.count("*").alias("users"), sum_revenue(has_money))
