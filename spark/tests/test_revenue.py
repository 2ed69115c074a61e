from datetime import date
from decimal import Decimal

from support import build_test_tables, collect_lines, create_event, create_line


def test_an_order_counts_on_the_day_of_its_first_purchase(spark):
    events = [
        create_event("a", "buy", 99, "1.0049", order_id="1"),
        create_event("a", "buy", 101, "2", order_id="1"),
        create_event("b", "buy", 2, "1.005", order_id="1"),
        create_event("b", "buy", 201, "1.005"),
        create_event("b", "buy", 202, "1.005"),
        create_event("b", "refund", 203, "2.015"),
        create_event("b", "refund", 301, "0.004"),
    ]
    tables = build_test_tables(spark, events, ["revenue"], unattributed=[(date(2024, 1, 9), Decimal(-7))])
    columns = ("day", "orders", "gross", "refunds", "revenue", "average_order_value", "unattributed")
    assert collect_lines(tables["revenue"].select(*columns)) == [
        "2024-01-01,2,2.01,0.00,2.01,1.00,0.00",
        "2024-01-02,0,2.00,0.00,2.00,,0.00",
        "2024-01-03,2,2.01,2.02,-0.01,1.01,0.00",
        "2024-01-04,0,0.00,0.00,0.00,,0.00",
        "2024-01-09,0,0.00,0.00,0.00,,-7.00",
    ]


def test_a_line_without_a_price_has_the_amount_only_if_it_is_the_only_line(spark):
    events = [
        create_event("a", "buy", 1, "99", [create_line("x", "toys", "2.5", "10"), create_line("y", None, None, "1.5")]),
        create_event("a", "buy", 2, "7", [create_line("z", "books")]),
        create_event("a", "refund", 3, "30", [create_line("z", "books", "10", "-3")]),
        create_event("a", "buy", 4, "4"),
        create_event("a", "pv", 5, None, [create_line("x", "toys", "2.5"), create_line("x", "toys")]),
        create_event("a", "search", 6, None, [create_line("w", "toys")]),
    ]
    tables = build_test_tables(spark, events, ["products", "category_revenue"])
    assert collect_lines(tables["products"]) == [
        "w,0,0,0,0,0,0.00",
        "x,2,0,0,1,10,25.00",
        "y,0,0,0,1,1.5,0.00",
        "z,0,0,0,1,-2,-23.00",
    ]
    assert collect_lines(tables["category_revenue"]) == [
        "2024-01-01,(none),2.5,4.00",
        "2024-01-01,books,-2,-23.00",
        "2024-01-01,toys,10,25.00",
    ]
