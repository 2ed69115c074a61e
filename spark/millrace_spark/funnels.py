"""The funnels of the config."""

from functools import reduce

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from millrace_spark.chains import find_shortest_chains
from millrace_spark.columns import MICROS_PER_SECOND, divide_integers, get_dimension_value
from millrace_spark.settings import Funnel


def compute_funnels(events: DataFrame, funnels: list[Funnel], dimensions: list[str]) -> DataFrame:
    """One row per funnel, breakdown and step. The breakdown of all users is null."""
    return reduce(DataFrame.unionByName, (_compute_steps(events, funnel, dimensions) for funnel in funnels))


def _compute_steps(events: DataFrame, funnel: Funnel, dimensions: list[str]) -> DataFrame:
    if funnel.same_item:
        users = find_shortest_chains(_explode_items(events), funnel.steps, ["user_id", "item_id"])
    else:
        users = find_shortest_chains(events, funnel.steps, ["user_id"])
    all_users = F.lit(None).cast("string")
    if funnel.by is None:
        members = users.select("durations", all_users.alias("breakdown"))
    else:
        values = _find_breakdowns(events, funnel.steps[0], dimensions.index(funnel.by))
        joined = users.where(F.get("durations", 0).isNotNull()).join(values, "user_id", "inner")
        members = joined.select("durations", F.explode(F.array(all_users, "value")).alias("breakdown"))
    # A row with no durations gives the funnel its steps where no user enters it.
    members = members.unionByName(events.sparkSession.range(0, 1, 1, 1).select(), allowMissingColumns=True)
    return _summarize_steps(members, funnel)


def _summarize_steps(members: DataFrame, funnel: Funnel) -> DataFrame:
    labels = F.lit(["|".join(step) for step in funnel.steps])
    steps = members.select("breakdown", "durations", F.posexplode(labels).alias("index", "step"))
    duration = F.get("durations", "index")
    if funnel.within_seconds is not None:
        duration = F.when(duration <= round(funnel.within_seconds * MICROS_PER_SECOND), duration)
    timed = steps.withColumn("seconds", divide_integers(duration, MICROS_PER_SECOND))
    summary = timed.groupBy("breakdown", (F.col("index") + 1).alias("step_index"), "step").agg(
        F.count("seconds").alias("users"),
        F.expr("percentile_disc(0.5) within group (order by seconds)").cast("bigint").alias("median_seconds"),
    )
    return summary.select(F.lit(funnel.name).alias("funnel"), "*")


def _explode_items(events: DataFrame) -> DataFrame:
    """One row per event and distinct item, so that two lines of one item are still one event."""
    item_ids = F.array_distinct(F.coalesce("lines.item_id", F.array("item_id")))
    items = events.select("user_id", "event_name", "micros", F.explode(item_ids).alias("item_id"))
    return items.where(F.col("item_id").isNotNull())


def _find_breakdowns(events: DataFrame, first_step: list[str], dimension_index: int) -> DataFrame:
    """One row per user with a step-1 event, with the dimension's `value` on the earliest such event."""
    earliest = F.min(F.struct("micros", get_dimension_value(dimension_index).alias("value")))
    by_user = events.where(F.col("event_name").isin(first_step)).groupBy("user_id")
    return by_user.agg(earliest["value"].alias("value"))
