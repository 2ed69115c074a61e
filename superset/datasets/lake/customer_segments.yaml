table_name: millrace_customer_segments
description: One row per RFM segment of buyers.
sql: |
  select
      case segment
          when 'high_value' then 'Best customers' when 'at_risk' then 'Customers at risk' else 'Other customers'
      end as segment,
      count(*) as customers,
      sum(orders) as orders,
      sum(revenue) as revenue,
      avg(revenue) as revenue_each
  from customers
  group by segment
cache_timeout: 604800
columns:
  - { column_name: segment, verbose_name: Segment, type: VARCHAR }
  - { column_name: customers, verbose_name: Customers, type: BIGINT }
  - { column_name: orders, verbose_name: Orders, type: BIGINT }
  - { column_name: revenue, verbose_name: Revenue, type: DECIMAL }
  - { column_name: revenue_each, verbose_name: Revenue each, type: DECIMAL }
metrics: []
uuid: 3f5c719e-cde0-5e00-8936-74e62231a8da
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
