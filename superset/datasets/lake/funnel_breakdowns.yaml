table_name: millrace_funnel_breakdowns
description: One row per funnel of the config and value of the dimension that it is broken down by.
sql: |
  select
      funnel,
      breakdown,
      max(users) as started,
      cast(min(users) as double) / nullif(max(users), 0) as completed,
      coalesce(human_readable_seconds(max_by(median_seconds, step_index)), '') as median_time
  from funnels
  where breakdown <> ''
  group by funnel, breakdown
cache_timeout: 604800
columns:
  - { column_name: funnel, verbose_name: Funnel, type: VARCHAR }
  - { column_name: breakdown, verbose_name: Value, type: VARCHAR }
  - { column_name: started, verbose_name: Started, type: BIGINT }
  - { column_name: completed, verbose_name: Completed, type: DOUBLE }
  - { column_name: median_time, verbose_name: Median time, type: VARCHAR }
metrics: []
uuid: f9aa4462-993f-5454-b9fe-8c7fb2b89e41
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
