from support import build_test_tables, create_event, read_written_rows

from millrace_spark.tables import write_tables


def test_any_text_is_written_exactly(spark, tmp_path):
    user_ids = ["#1", "a\tb", "a\r\nb", '"', "a\\", "=1+1", "'x", "\\N", "a\u2028b", "\0", "😀"]
    tables = build_test_tables(spark, [create_event(user_id, "pv", 1) for user_id in user_ids], ["users", "products"])
    write_tables(tables, str(tmp_path))
    users = read_written_rows(tmp_path, "users")
    assert sorted(user["user_id"] for user in users) == sorted(user_ids)
    assert {(user["pv"], user["r_score"]) for user in users} == {("1", "")}
    assert read_written_rows(tmp_path, "products") == []
