from support import build_test_tables, collect_lines, create_event, parse_events


def test_the_funnel_is_ordered_in_time(spark):
    events = parse_events(
        in_order="pv@1 fav@102 buy@203",
        same_time="buy@5 cart@5 pv@5",
        cart_before_view="cart@1.999999 pv@2 buy@3",
        buy_before_cart="pv@1 buy@2 cart@3",
        second_cart_counts="cart@1 pv@2 cart@3 buy@4 cart@5",
        never_viewed="cart@1 buy@2",
    )
    tables = build_test_tables(spark, events, ["funnel"])
    assert collect_lines(tables["funnel"]) == ["bought,3", "interested,4", "viewed,5"]


def test_daily_tables_count_a_user_once_a_day(spark):
    events = parse_events(a="pv@1 pv@2 buy@201 buy@202", b="fav@3 pv@4", c="search@204")
    tables = build_test_tables(spark, events, ["daily", "retention", "daily_events"])
    assert collect_lines(tables["daily"]) == ["2024-01-01,2,3,0,1,0,0", "2024-01-03,2,0,0,0,2,1"]
    assert collect_lines(tables["retention"]) == ["2024-01-01,0,2", "2024-01-01,2,1", "2024-01-03,0,1"]
    assert collect_lines(tables["daily_events"]) == [
        "2024-01-01,fav,1,1",
        "2024-01-01,pv,3,2",
        "2024-01-03,buy,2,1",
        "2024-01-03,search,1,1",
    ]


def test_active_users_are_counted_for_7_and_30_days(spark):
    events = parse_events(once="pv@0", regular="pv@600 pv@700 pv@2900 pv@3000")
    assert collect_lines(build_test_tables(spark, events, ["active_users"])["active_users"]) == [
        "2024-01-01,1,1,1,1",
        "2024-01-07,1,2,2,1",
        "2024-01-08,1,1,2,0",
        "2024-01-30,1,1,2,0",
        "2024-01-31,1,1,1,0",
    ]


def test_only_a_gap_over_the_timeout_starts_a_session(spark):
    events = parse_events(a="pv@90 pv@100 buy@100.9 pv@110.900001", b="pv@150 pv@150")
    tables = build_test_tables(spark, events, ["daily_sessions"])
    assert collect_lines(tables["daily_sessions"]) == ["2024-01-01,1,0,1,10", "2024-01-02,2,1,0,0"]


def test_cohorts_count_calendar_months_and_weeks_from_monday(spark):
    events = parse_events(a="pv@600 pv@700 pv@800 pv@3100")
    assert collect_lines(build_test_tables(spark, events, ["cohorts"], has_money=False)["cohorts"]) == [
        "month,2024-01-01,0,1,",
        "month,2024-01-01,1,1,",
        "week,2024-01-01,0,1,",
        "week,2024-01-01,1,1,",
        "week,2024-01-01,4,1,",
    ]


def test_breakdowns_group_missing_values_as_none(spark):
    events = [
        create_event("a", "buy", 1, "5", dimensions=["", "NA"]),
        create_event("a", "refund", 2, "1.5", dimensions=["(none)", "NA"]),
        create_event("b", "pv", 3),
    ]
    tables = build_test_tables(spark, events, ["breakdowns"], dimensions=["device", "country"])
    assert collect_lines(tables["breakdowns"]) == [
        "2024-01-01,country,(none),1,1,0.00",
        "2024-01-01,country,NA,2,1,3.50",
        "2024-01-01,device,(none),3,2,3.50",
    ]
