table_name: millrace_products
description: The 100 products with the most revenue.
sql: |
  select item_id, revenue, quantity, pv, buy, cast(buy as double) / nullif(pv, 0) as conversion
  from products
  where revenue > 0
  order by revenue desc, item_id
  limit 100
cache_timeout: 604800
columns:
  - { column_name: item_id, verbose_name: Product, type: VARCHAR }
  - { column_name: revenue, verbose_name: Revenue, type: DECIMAL }
  - { column_name: quantity, verbose_name: Units, type: DECIMAL }
  - { column_name: pv, verbose_name: Views, type: BIGINT }
  - { column_name: buy, verbose_name: Purchases, type: BIGINT }
  - { column_name: conversion, verbose_name: Bought per view, type: DOUBLE }
metrics: []
uuid: 63dd0735-c8f2-5ecc-affa-00b4dc83000b
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
