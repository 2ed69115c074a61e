table_name: millrace_category_revenue
description: One row per day and category.
sql: |
  select day, category_id, quantity, revenue from category_revenue
main_dttm_col: day
cache_timeout: 604800
columns:
  - { column_name: day, verbose_name: Day, type: DATE, is_dttm: true }
  - { column_name: category_id, verbose_name: Category, type: VARCHAR }
  - { column_name: quantity, verbose_name: Units that day, type: DECIMAL }
  - { column_name: revenue, verbose_name: Revenue that day, type: DECIMAL }
metrics:
  - metric_name: total_revenue
    verbose_name: Revenue
    expression: cast(sum(revenue) as double)
    d3format: ",.2f"
  - metric_name: units
    verbose_name: Units
    expression: cast(sum(quantity) as double)
    d3format: ",.4~f"
uuid: 1a6e47f8-ebd9-534b-bf72-5962324d5164
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
