table_name: millrace_weekly_cohorts
description: One row per first active week and whole week since, up to 11.
sql: |
  with weeks as (
      select cohort_start, period_offset, users, revenue from cohorts where period = 'week'
  ),

  bounds as (
      select coalesce(max(last_whole_day), current_date) as last_day
      from run_days
      where run_id in (select run_id from published_run)
  )

  select
      sizes.cohort_start,
      format('%s · %,d', cast(sizes.cohort_start as varchar), sizes.users) as cohort,
      later.week_offset,
      sizes.users as cohort_users,
      coalesce(weeks.users, 0) as users,
      sum(weeks.revenue) over (partition by sizes.cohort_start order by later.week_offset) as cumulative_revenue
  from weeks as sizes
  cross join bounds
  cross join unnest(sequence(0, 11)) as later (week_offset)
  left join weeks on sizes.cohort_start = weeks.cohort_start and later.week_offset = weeks.period_offset
  where sizes.period_offset = 0 and date_add('day', 7 * later.week_offset + 6, sizes.cohort_start) <= bounds.last_day
main_dttm_col: cohort_start
cache_timeout: 604800
columns:
  - { column_name: cohort_start, verbose_name: First active week, type: DATE, is_dttm: true }
  - { column_name: cohort, verbose_name: First week · users, type: VARCHAR }
  - { column_name: week_offset, verbose_name: Weeks later, type: BIGINT }
  - { column_name: cohort_users, verbose_name: Users in the cohort, type: BIGINT }
  - { column_name: users, verbose_name: Users active, type: BIGINT }
  - { column_name: cumulative_revenue, verbose_name: Revenue so far, type: DECIMAL }
metrics:
  - metric_name: retained
    verbose_name: Active again
    expression: cast(sum(users) as double) / sum(cohort_users)
    d3format: .0%
  - metric_name: revenue_per_user
    verbose_name: Revenue per user
    expression: cast(sum(cumulative_revenue) as double) / sum(cohort_users)
    d3format: ",.2f"
uuid: 36947a68-7889-53b2-8e5b-22e6d6d5dca4
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
