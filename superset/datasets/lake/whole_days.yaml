table_name: millrace_whole_days
description: One row per whole day. A period is 7 days, or one day where the run has fewer than 14.
sql: |
  with bounds as (
      select max(first_whole_day) as first_day, max(last_whole_day) as last_day
      from run_days
      where run_id in (select run_id from published_run)
  ),

  days as (
      select
          active_users.day,
          active_users.dau,
          active_users.wau,
          active_users.mau,
          active_users.new_users,
          daily_sessions.sessions,
          daily_sessions.converted,
          if(count(revenue.day) over () > 0, coalesce(revenue.orders, 0)) as orders,
          if(count(revenue.day) over () > 0, coalesce(revenue.revenue, 0)) as revenue,
          date_diff('day', active_users.day, max(active_users.day) over ()) as age,
          date_diff('day', min(active_users.day) over (), max(active_users.day) over ()) + 1 as day_count
      from active_users
      cross join bounds
      left join daily_sessions on active_users.day = daily_sessions.day
      left join revenue on active_users.day = revenue.day
      where active_users.day between coalesce(bounds.first_day, active_users.day)
          and coalesce(bounds.last_day, active_users.day)
  )

  select
      day, dau, wau, mau, new_users, sessions, converted, orders, revenue,
      case
          when day_count < 14 then day
          when age < 7 * least(day_count / 7, 13) then date_add('day', age % 7, day)
      end as period_end,
      case when day_count < 14 then dau when age % 7 = 0 then wau end as period_users
  from days
main_dttm_col: day
cache_timeout: 604800
columns:
  - { column_name: day, verbose_name: Day, type: DATE, is_dttm: true }
  - { column_name: dau, verbose_name: Users that day, type: BIGINT }
  - { column_name: wau, verbose_name: Users in 7 days, type: BIGINT }
  - { column_name: mau, verbose_name: Users in 30 days, type: BIGINT }
  - { column_name: new_users, verbose_name: New users that day, type: BIGINT }
  - { column_name: sessions, verbose_name: Sessions, type: BIGINT }
  - { column_name: converted, verbose_name: Sessions with a purchase, type: BIGINT }
  - { column_name: orders, verbose_name: Orders that day, type: BIGINT }
  - { column_name: revenue, verbose_name: Revenue that day, type: DECIMAL }
  - { column_name: period_end, verbose_name: Last day of the period, type: DATE, is_dttm: true }
  - { column_name: period_users, verbose_name: Users in the period, type: BIGINT }
metrics:
  - metric_name: total_revenue
    verbose_name: Revenue
    expression: cast(sum(revenue) as double)
    d3format: ",.2f"
  - metric_name: total_orders
    verbose_name: Orders
    expression: sum(orders)
    d3format: ",d"
  - metric_name: conversion
    verbose_name: Conversion
    expression: cast(sum(converted) as double) / nullif(sum(sessions), 0)
    d3format: .2%
  - metric_name: distinct_users
    verbose_name: Active users
    expression: max(period_users)
    d3format: ",d"
  - metric_name: day_users
    verbose_name: That day
    expression: avg(dau)
    d3format: ",.0f"
  - metric_name: week_users
    verbose_name: 7 days
    expression: avg(wau)
    d3format: ",.0f"
  - metric_name: month_users
    verbose_name: 30 days
    expression: avg(mau)
    d3format: ",.0f"
  - metric_name: first_time_users
    verbose_name: New
    expression: avg(new_users)
    d3format: ",.0f"
uuid: 17e3059a-36b4-5005-8bcb-9b3ec3028eda
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
