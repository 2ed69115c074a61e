"""The shortest chain of distinct events, in time order, that reaches each step of a funnel.

Events are grouped into instants, since those with equal times can be used in any order. A chain to step k that ends at
an instant takes its last steps from that instant, and its first `n` steps from earlier ones. A smaller `n` never makes
the chain start earlier, so only the smallest possible `n` is needed. Hall's marriage theorem gives it: steps can have
distinct events if, for every set of event names, the steps that accept only those names do not outnumber the events.
"""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

type Names = frozenset[str]


def find_shortest_chains(events: DataFrame, steps: list[list[str]], key: list[str]) -> DataFrame:
    """One row per user with an event of any step. `durations` has microseconds for each step, or null if not reached.

    The events of one chain are equal in the columns `key`, which include `user_id`.
    """
    step_names = [frozenset(step) for step in steps]
    count_columns = {names: f"count_{index}" for index, names in enumerate(_list_unions(step_names))}
    relevant = events.where(_has_name(frozenset().union(*step_names)))
    instants = relevant.groupBy(*key, "micros").agg(
        *(F.count_if(_has_name(names)).alias(column) for names, column in count_columns.items())
    )
    earlier = Window.partitionBy(*key).orderBy("micros").rowsBetween(Window.unboundedPreceding, -1)
    # Element n is the latest start of a chain to step n that ends before this instant.
    latest_starts = [F.col("micros")]
    bounds: list[Column] = []
    for step_number in range(1, len(steps) + 1):
        bounds += _get_bounds(step_names[:step_number], count_columns)
        start = F.get(F.array(*latest_starts), F.coalesce(F.array_max(F.array(*bounds)), F.lit(0)))
        instants = instants.withColumns(
            {f"start_{step_number}": start, f"earlier_start_{step_number}": F.max(start).over(earlier)}
        )
        latest_starts.append(F.col(f"earlier_start_{step_number}"))
    durations = [F.min(F.col("micros") - F.col(f"start_{index + 1}")) for index in range(len(steps))]
    return instants.groupBy("user_id").agg(F.array(*durations).alias("durations"))


def _get_bounds(steps: list[Names], count_columns: dict[Names, str]) -> list[Column]:
    """Lower bounds on `n`: for each set of names that covers the last step, the latest step left with no event."""
    bounds = []
    for names, count_column in count_columns.items():
        if steps[-1] <= names:
            step_numbers = [number for number, step in enumerate(steps, start=1) if step <= names]
            bounds.append(F.get(F.lit(step_numbers[::-1]), F.col(count_column).cast("int")))
    return bounds


def _list_unions(steps: list[Names]) -> list[Names]:
    """The sets that Hall's condition needs: each step's names, and every union of steps that overlap."""
    unions = list(dict.fromkeys(steps))
    for names in unions:
        unions.extend(dict.fromkeys(names | step for step in steps if names & step and names | step not in unions))
    return unions


def _has_name(names: Names) -> Column:
    return F.col("event_name").isin(sorted(names))
