"""Orders, and the tables of money by day, category and product."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from millrace_spark.columns import (
    MISSING_VALUE,
    apply_sign,
    compute_average,
    count_behaviors,
    has_behavior,
    round_money,
    sum_revenue,
)


def count_orders(events: DataFrame) -> DataFrame:
    """`orders` by `user_id` and `day`, to be summed. Each purchase with no order id is an order of its own."""
    has_no_id = F.col("order_id").isNull()
    by_order = events.where(has_behavior("buy")).groupBy("user_id", "order_id", F.when(has_no_id, F.col("day")))
    orders = by_order.agg(
        F.min_by("day", "micros").alias("day"), F.when(has_no_id, F.count("*")).otherwise(1).alias("orders")
    )
    return orders.select("user_id", "day", "orders")


def compute_revenue(events: DataFrame, orders: DataFrame, unattributed: DataFrame) -> DataFrame:
    """One row per day with a purchase or refund, anonymous ones included."""
    amounts = events.where(has_behavior("buy", "refund")).select(
        "day",
        F.when(has_behavior("buy"), F.col("amount")).alias("gross"),
        F.when(has_behavior("refund"), F.col("amount")).alias("refunds"),
        "revenue",
    )
    terms = amounts.unionByName(orders.select("day", "orders"), allowMissingColumns=True).unionByName(
        unattributed.select("day", F.col("revenue").alias("unattributed")), allowMissingColumns=True
    )
    return terms.groupBy("day").agg(
        _sum_or_zero("orders").alias("orders"),
        *(round_money(_sum_or_zero(name)).alias(name) for name in ("gross", "refunds", "revenue", "unattributed")),
        compute_average(_sum_or_zero("gross"), _sum_or_zero("orders")).alias("average_order_value"),
    )


def explode_lines(events: DataFrame) -> DataFrame:
    """One row per line, with its signed quantity and revenue."""
    lines = events.select("day", "behavior", "amount", F.size("lines").alias("line_count"), F.inline("lines"))
    quantity = F.col("quantity")
    amount = F.coalesce(F.round(F.col("price") * quantity, 4), F.when(F.col("line_count") == 1, F.col("amount")))
    return lines.withColumns({"quantity": apply_sign(quantity), "revenue": apply_sign(amount)})


def compute_category_revenue(lines: DataFrame) -> DataFrame:
    """One row per day and category with a line of a purchase or refund."""
    category_id = F.coalesce("category_id", F.lit(MISSING_VALUE)).alias("category_id")
    by_category = lines.where(has_behavior("buy", "refund")).groupBy("day", category_id)
    return by_category.agg(_sum_quantity(), sum_revenue(has_money=True))


def compute_products(lines: DataFrame) -> DataFrame:
    """One row per item."""
    by_item = lines.where(F.col("item_id").isNotNull()).groupBy("item_id")
    return by_item.agg(*count_behaviors(), _sum_quantity(), sum_revenue(has_money=True))


def _sum_or_zero(name: str) -> Column:
    return F.coalesce(F.sum(name), F.lit(0))


def _sum_quantity() -> Column:
    """The aggregate `quantity`, as text with no trailing zeros."""
    return F.regexp_replace(F.sum("quantity").cast("string"), r"\.?0+$", "").alias("quantity")
