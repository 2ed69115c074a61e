from support import build_test_tables, collect_lines, create_event, parse_events


def test_equal_values_score_equally_and_name_the_segment(spark):
    events = parse_events(best="buy@401 buy@402 buy@403", lapsed="buy@1 buy@2 pv@499", once="buy@200", viewer="pv@1")
    events += [create_event("one_order", "buy", seconds, order_id="1") for seconds in (298, 299)]
    users = build_test_tables(spark, events, ["users"])["users"]
    assert collect_lines(users.select("user_id", "r_score", "f_score", "segment")) == [
        "best,5,5,high_value",
        "lapsed,1,4,at_risk",
        "once,3,2,buyer",
        "one_order,3,2,buyer",
        "viewer,,,browser",
    ]


def test_the_monetary_score_compares_unrounded_revenue(spark):
    events = [create_event("a", "buy", 1, "1.0001"), create_event("b", "buy", 1, "1"), create_event("c", "refund", 1)]
    assert collect_lines(build_test_tables(spark, events, ["customers"])["customers"]) == [
        "a,1,1.00,2024-01-01,2024-01-01,3,3,4,buyer",
        "b,1,1.00,2024-01-01,2024-01-01,3,3,2,buyer",
    ]


def test_averages_round_half_up_and_count_every_event(spark):
    events = parse_events(**{f"user_{index}": "buy@1" for index in range(200)}, viewer="pv@1 search@2")
    events += parse_events(user_0="buy@2")
    segments = build_test_tables(spark, events, ["segments"])["segments"]
    assert collect_lines(segments) == ["browser,1,2.00,0.00", "buyer,200,1.01,1.01"]
