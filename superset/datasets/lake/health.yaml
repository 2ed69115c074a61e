table_name: millrace_health
description: "One row: the published run, and how the newest run ended."
sql: |
  with newest as (
      select max(run_id) as run_id, max_by(verdict, run_id) as verdict from run_history
  )

  select
      coalesce(published_run.run_id, 'No run has been published yet') as run_id,
      case published_run.synthetic when true then 'Synthetic' when false then 'Real' else '' end as data_kind,
      coalesce(newest.run_id, '') as newest_run_id,
      if(
          newest.verdict = 'passed'
          and newest.run_id in (select run_id from run_checks where status in ('failed', 'could_not_run')),
          'passed with warnings',
          coalesce(replace(newest.verdict, '_', ' '), '')
      ) as verdict
  from newest
  left join published_run on true
cache_timeout: 604800
columns:
  - { column_name: run_id, verbose_name: Published run, type: VARCHAR }
  - { column_name: data_kind, verbose_name: Data, type: VARCHAR }
  - { column_name: newest_run_id, verbose_name: Newest run, type: VARCHAR }
  - { column_name: verdict, verbose_name: Its verdict, type: VARCHAR }
metrics: []
uuid: 91cfa3e3-510a-57b2-83d3-37f9aecefa03
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
