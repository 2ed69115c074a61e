"""Builds the run's tables from DWD, and writes them."""

from collections.abc import Callable
from functools import reduce

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from millrace_spark import activity, cohorts, revenue, rfm
from millrace_spark.dwd import add_revenue
from millrace_spark.funnel import compute_funnel
from millrace_spark.funnels import compute_funnels
from millrace_spark.sessions import compute_daily_sessions
from millrace_spark.settings import Settings


def build_tables(dwd_events: DataFrame, unattributed: DataFrame, settings: Settings) -> dict[str, DataFrame]:
    """Each of `settings.tables` by name. DWD is read once, and one shuffle by user serves every per-user step."""
    events = add_revenue(dwd_events.repartition("user_id").cache())
    user_days = activity.aggregate_user_days(events).cache()
    orders = revenue.count_orders(events)
    users = rfm.aggregate_users(user_days, orders).cache()
    scored = rfm.score_users(users)
    builders: dict[str, Callable[[], DataFrame]] = {
        "daily": lambda: activity.compute_daily(user_days),
        "funnel": lambda: compute_funnel(events, users),
        "retention": lambda: cohorts.compute_retention(user_days),
        "users": lambda: rfm.compute_users(scored),
        "segments": lambda: rfm.compute_segments(scored),
        "daily_events": lambda: activity.compute_daily_events(events),
        "active_users": lambda: activity.compute_active_users(user_days),
        "daily_sessions": lambda: compute_daily_sessions(events, settings.session_timeout_seconds),
        "cohorts": lambda: cohorts.compute_cohorts(user_days, settings.has_money),
        "funnels": lambda: compute_funnels(events, settings.funnels, settings.dimensions),
        "breakdowns": lambda: activity.compute_breakdowns(events, settings.dimensions, settings.has_money),
        "revenue": lambda: revenue.compute_revenue(events, orders, unattributed),
        "category_revenue": lambda: revenue.compute_category_revenue(revenue.explode_lines(events)),
        "products": lambda: revenue.compute_products(revenue.explode_lines(events)),
        "customers": lambda: rfm.compute_customers(scored),
    }
    return {name: builders[name]() for name in settings.tables}


def write_tables(tables: dict[str, DataFrame], directory: str) -> None:
    """Writes all tables in one action, as JSON lines in `directory/table=NAME/`. An empty table has no directory."""
    lines = (_format_rows(table).withColumn("table", F.lit(name)) for name, table in tables.items())
    reduce(DataFrame.unionByName, lines).write.mode("overwrite").partitionBy("table").text(directory)


def _format_rows(table: DataFrame) -> DataFrame:
    """Every cell becomes a JSON string, which holds any character and any number exactly. Null becomes empty."""
    cells = [F.coalesce(F.col(name).cast("string"), F.lit("")).alias(name) for name in table.columns]
    return table.select(F.to_json(F.struct(*cells)).alias("line"))
