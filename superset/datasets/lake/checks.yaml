table_name: millrace_checks
description: One row per run and check.
sql: |
  select
      run_id,
      started,
      name,
      domain,
      level,
      if(status = 'failed' and level = 'soft', 'warned', replace(status, '_', ' ')) as status,
      case when status = 'passed' then 2 when status = 'skipped' then 3 when level = 'soft' then 1 else 0 end
          as status_order,
      expected,
      actual,
      coalesce(detail, '') as detail
  from run_checks
main_dttm_col: started
cache_timeout: 604800
columns:
  - { column_name: run_id, verbose_name: Run, type: VARCHAR }
  - { column_name: started, verbose_name: Started (UTC), type: TIMESTAMP, is_dttm: true }
  - { column_name: name, verbose_name: Check, type: VARCHAR }
  - { column_name: domain, verbose_name: Domain, type: VARCHAR }
  - { column_name: level, verbose_name: Level, type: VARCHAR }
  - { column_name: status, verbose_name: Status, type: VARCHAR }
  - { column_name: status_order, verbose_name: Worst first, type: BIGINT }
  - { column_name: expected, verbose_name: Expected, type: VARCHAR }
  - { column_name: actual, verbose_name: Actual, type: VARCHAR }
  - { column_name: detail, verbose_name: Detail, type: VARCHAR }
metrics: []
uuid: 0f3fa165-7020-5fb4-a4a0-55d3efa8b055
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
