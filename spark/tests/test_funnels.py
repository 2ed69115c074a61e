from itertools import groupby, pairwise, permutations
from random import Random

import pytest
from support import build_test_tables, collect_lines, create_data_frame, create_event, create_line, parse_events

from millrace_spark.chains import find_shortest_chains
from millrace_spark.dwd import EVENTS_SCHEMA
from millrace_spark.settings import Funnel


def search_shortest_chain(events, steps):
    """The definition, by trying every sequence of distinct events."""
    return min(
        (
            chain[-1]["micros"] - chain[0]["micros"]
            for chain in permutations(events, len(steps))
            if all(event["event_name"] in step for event, step in zip(chain, steps, strict=True))
            and all(first["micros"] <= second["micros"] for first, second in pairwise(chain))
        ),
        default=None,
    )


@pytest.mark.parametrize("pattern", ["a b c", "a a b a", "ab a bc ac", "abc bc c abc"])
def test_shortest_chains_equal_an_exhaustive_search(spark, pattern):
    steps, random = [list(step) for step in pattern.split()], Random(1)
    events = [
        create_event(str(user), random.choice("abc"), random.choice([0, 1, 3, 7]))
        for user in range(300)
        for _ in range(random.randint(1, 7))
    ]
    expected = {}
    for user_id, group in groupby(events, lambda event: event["user_id"]):
        history = [event for event in group if event["event_name"] in pattern]
        if history:
            expected[user_id] = [search_shortest_chain(history, steps[: index + 1]) for index in range(len(steps))]
    chains = find_shortest_chains(create_data_frame(spark, events, EVENTS_SCHEMA), steps, ["user_id"])
    assert dict(chains.collect()) == expected


def test_the_window_includes_its_end_and_the_median_is_the_lower_one(spark):
    events = parse_events(edge="a@0 b@10", late="a@0 b@10.000001", restarted="a@0 a@20 c@22.9")
    funnels = [Funnel("f", [["a"], ["b", "c"]], within_seconds=10), Funnel("unused", [["x"], ["a"]])]
    assert collect_lines(build_test_tables(spark, events, ["funnels"], funnels=funnels)["funnels"]) == [
        "f,,1,a,3,0",
        "f,,2,b|c,2,2",
        "unused,,1,x,0,",
        "unused,,2,a,0,",
    ]


def test_same_item_chains_are_grouped_by_the_first_step_1_event(spark):
    x, y = create_line("x"), create_line("y")
    events = [
        create_event("repeated_line", "a", 1, lines=[x, x], dimensions=["tablet"]),
        create_event("repeated_line", "a", 1, lines=[y], dimensions=["phone"]),
        create_event("no_item", "a", 1, dimensions=["watch"]),
        create_event("second_line", "a", 1),
        create_event("second_line", "a", 2, lines=[x, y], dimensions=["phone"]),
        create_event("second_line", "a", 5, lines=[y], dimensions=["phone"]),
    ]
    funnels = [Funnel("f", [["a"], ["a"]], same_item=True, by="device")]
    tables = build_test_tables(spark, events, ["funnels"], funnels=funnels, dimensions=["device"])
    assert collect_lines(tables["funnels"]) == [
        "f,(none),1,a,1,0",
        "f,(none),2,a,1,3",
        "f,,1,a,2,0",
        "f,,2,a,1,3",
        "f,phone,1,a,1,0",
        "f,phone,2,a,0,",
    ]
