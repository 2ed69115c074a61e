"""Column expressions that several tables use."""

from pyspark.sql import Column
from pyspark.sql import functions as F

BEHAVIORS = ("pv", "cart", "fav", "buy")
MICROS_PER_SECOND = 1_000_000
MISSING_VALUE = "(none)"


def has_behavior(*behaviors: str) -> Column:
    """Whether the row's behaviour is one of `behaviors`."""
    return F.col("behavior").isin(*behaviors)


def count_behaviors() -> list[Column]:
    """The aggregates `pv`, `cart`, `fav` and `buy`."""
    return [F.count_if(has_behavior(behavior)).alias(behavior) for behavior in BEHAVIORS]


def sum_columns(*names: str) -> list[Column]:
    """The sum of each column, under the column's own name."""
    return [F.sum(name).alias(name) for name in names]


def apply_sign(number: Column) -> Column:
    """`number` as it counts in a total: as it is in a purchase, negative in a refund, and otherwise 0."""
    return F.coalesce(F.when(has_behavior("buy"), number).when(has_behavior("refund"), -F.abs(number)), F.lit(0))


def get_dimension_value(index: int) -> Column:
    """The event's value of the dimension at `index`, or `(none)`."""
    value = F.get("dimensions", index)
    return F.when(value != "", value).otherwise(MISSING_VALUE)


def divide_integers(dividend: Column, divisor: Column | int) -> Column:
    """The quotient, rounded towards zero."""
    return F.call_function("div", dividend, F.lit(divisor))


def compute_average(total: Column, count: Column) -> Column:
    """`total / count` to 2 decimals, or null where `count` is 0. It rounds half up once, in integer arithmetic."""
    hundredths = divide_integers(200 * total + count, F.nullif(2 * count, F.lit(0)))
    return round_money(hundredths.cast("decimal(19, 0)") / 100)


def round_money(amount: Column) -> Column:
    """To 2 decimals, half away from zero."""
    return amount.cast("decimal(36, 2)")


def sum_revenue(has_money: bool) -> Column:
    """The aggregate `revenue`, which is null where the source has no money."""
    return (round_money(F.sum("revenue")) if has_money else F.lit(None)).alias("revenue")
