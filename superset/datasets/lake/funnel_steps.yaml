table_name: millrace_funnel_steps
description: One row per funnel of the config and step, over all users.
sql: |
  select
      funnel,
      step_index,
      replace(step, '|', ' or ') as step,
      users,
      cast(users as double) / nullif(first_value(users) over steps, 0) as share,
      coalesce(1 - cast(users as double) / nullif(lag(users) over steps, 0), 0) as drop_off,
      coalesce(if(step_index > 1, human_readable_seconds(median_seconds)), '') as median_time
  from funnels
  where coalesce(breakdown, '') = ''
  window steps as (partition by funnel order by step_index)
cache_timeout: 604800
columns:
  - { column_name: funnel, verbose_name: Funnel, type: VARCHAR }
  - { column_name: step_index, verbose_name: Position, type: BIGINT }
  - { column_name: step, verbose_name: Step, type: VARCHAR }
  - { column_name: users, verbose_name: Users, type: BIGINT }
  - { column_name: share, verbose_name: Of step 1, type: DOUBLE }
  - { column_name: drop_off, verbose_name: Drop-off, type: DOUBLE }
  - { column_name: median_time, verbose_name: Median time from step 1, type: VARCHAR }
metrics: []
uuid: 4de52920-1c8f-51c4-aa6e-3cf719f82bd0
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
