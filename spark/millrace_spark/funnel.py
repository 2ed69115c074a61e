"""The built-in funnel: a view, then a cart or favourite, then a purchase. Equal times count as in order."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from millrace_spark.columns import has_behavior

STEPS = ("viewed", "interested", "bought")


def compute_funnel(events: DataFrame, users: DataFrame) -> DataFrame:
    """One row per step, in order."""
    counts = _find_first_interest(events, users).agg(
        F.count("*").alias("viewed"),
        F.count("first_interest").alias("interested"),
        F.count_if(F.col("last_buy") >= F.col("first_interest")).alias("bought"),
    )
    return counts.unpivot([], list(STEPS), "step", "users")


def _find_first_interest(events: DataFrame, users: DataFrame) -> DataFrame:
    """One row per viewer, with the time of the first cart or favourite that follows a view."""
    viewers = users.where(F.col("first_view").isNotNull()).select("user_id", "first_view", "last_buy")
    interest = events.where(has_behavior("cart", "fav")).select("user_id", "micros")
    after_view = F.when(F.col("micros") >= F.col("first_view"), F.col("micros"))
    joined = viewers.join(interest, "user_id", "left")
    return joined.groupBy("user_id", "last_buy").agg(F.min(after_view).alias("first_interest"))
