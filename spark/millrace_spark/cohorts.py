"""The tables that group users by their first active day, week or month."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from millrace_spark.columns import sum_columns, sum_revenue


def compute_retention(user_days: DataFrame) -> DataFrame:
    """One row per first active day and number of days since."""
    day_offset = F.datediff("day", "cohort_day").alias("day_offset")
    return user_days.groupBy("cohort_day", day_offset).agg(F.count("*").alias("users"))


def compute_cohorts(user_days: DataFrame, has_money: bool) -> DataFrame:
    """One row per kind of period, first active period and number of periods since."""
    periods = user_days.select("user_id", "revenue", F.inline(F.array(_get_period("month"), _get_period("week"))))
    key = ("period", "cohort_start", "period_offset")
    per_user = periods.groupBy("user_id", *key).agg(*sum_columns("revenue"))
    return per_user.groupBy(*key).agg(F.count("*").alias("users"), sum_revenue(has_money))


def _get_period(period: str) -> Column:
    """Spark's weeks start on Monday."""
    cohort_start, start = F.trunc("cohort_day", period), F.trunc("day", period)
    offset = F.months_between(start, cohort_start) if period == "month" else F.datediff(start, cohort_start) / 7
    return F.struct(
        F.lit(period).alias("period"), cohort_start.alias("cohort_start"), offset.cast("int").alias("period_offset")
    )
