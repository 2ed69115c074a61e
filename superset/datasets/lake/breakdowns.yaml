table_name: millrace_breakdowns
description: One row per day, dimension and value. Each dimension covers all events, so never add up two dimensions.
sql: |
  select
      day,
      dimension,
      value,
      dimension || ': ' || value as dimension_value,
      events,
      users,
      revenue,
      day <= (
          select coalesce(max(last_whole_day), current_date)
          from run_days
          where run_id in (select run_id from published_run)
      ) as is_whole_day
  from breakdowns
main_dttm_col: day
cache_timeout: 604800
columns:
  - { column_name: day, verbose_name: Day, type: DATE, is_dttm: true }
  - { column_name: dimension, verbose_name: Dimension, type: VARCHAR }
  - { column_name: value, verbose_name: Value, type: VARCHAR }
  - { column_name: dimension_value, verbose_name: Dimension and value, type: VARCHAR }
  - { column_name: events, verbose_name: Events that day, type: BIGINT }
  - { column_name: users, verbose_name: Users that day, type: BIGINT }
  - { column_name: revenue, verbose_name: Revenue that day, type: DECIMAL }
  - { column_name: is_whole_day, verbose_name: The day is whole, type: BOOLEAN }
metrics:
  - metric_name: total_revenue
    verbose_name: Revenue
    expression: cast(sum(revenue) as double)
    d3format: ",.2f"
  - metric_name: total_events
    verbose_name: Events
    expression: sum(events)
    d3format: ",d"
  - metric_name: day_users
    verbose_name: Active users
    expression: avg(users)
    d3format: ",.0f"
uuid: b0259f25-8bf2-5edf-b7aa-7c07f3092b7d
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
