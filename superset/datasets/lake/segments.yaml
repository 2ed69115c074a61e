table_name: millrace_segments
description: One row per RFM segment. Every user is in exactly one.
sql: |
  select
      case segment
          when 'high_value' then 'Best customers' when 'at_risk' then 'Customers at risk'
          when 'buyer' then 'Other customers' else 'Visitors'
      end as segment,
      users,
      cast(users as double) / sum(users) over () as share,
      if(segment = 'browser', 0, users) as buyers,
      avg_events,
      avg_buys
  from segments
cache_timeout: 604800
columns:
  - { column_name: segment, verbose_name: Segment, type: VARCHAR }
  - { column_name: users, verbose_name: Users, type: BIGINT }
  - { column_name: share, verbose_name: Share, type: DOUBLE }
  - { column_name: buyers, verbose_name: Buyers, type: BIGINT }
  - { column_name: avg_events, verbose_name: Events each, type: DOUBLE }
  - { column_name: avg_buys, verbose_name: Purchases each, type: DOUBLE }
metrics:
  - metric_name: all_users
    verbose_name: Users
    expression: sum(users)
    d3format: ",d"
  - metric_name: all_buyers
    verbose_name: Buyers
    expression: sum(buyers)
    d3format: ",d"
uuid: ec0d250c-3e6b-5acd-adc1-c667879eb724
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
