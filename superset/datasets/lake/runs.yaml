table_name: millrace_runs
description: One row per finished run, published or not.
sql: |
  with faults as (
      select run_id, array_join(array_agg(name order by name), ', ') as checks
      from run_checks
      where status in ('failed', 'could_not_run')
      group by run_id
  )

  select
      run_history.run_id,
      run_history.started,
      if(
          run_history.verdict = 'passed' and faults.run_id is not null,
          'passed with warnings',
          replace(run_history.verdict, '_', ' ')
      ) as verdict,
      if(run_history.published, 'yes', '') as published,
      if(run_history.synthetic, 'Synthetic', 'Real') as data_kind,
      run_history.engine,
      run_history.seconds,
      coalesce(run_history.error, faults.checks, '') as trouble
  from run_history
  left join faults on run_history.run_id = faults.run_id
main_dttm_col: started
cache_timeout: 604800
columns:
  - { column_name: run_id, verbose_name: Run, type: VARCHAR }
  - { column_name: started, verbose_name: Started (UTC), type: TIMESTAMP, is_dttm: true }
  - { column_name: verdict, verbose_name: Verdict, type: VARCHAR }
  - { column_name: published, verbose_name: Shown now, type: VARCHAR }
  - { column_name: data_kind, verbose_name: Data, type: VARCHAR }
  - { column_name: engine, verbose_name: Engine, type: VARCHAR }
  - { column_name: seconds, verbose_name: Seconds, type: DOUBLE }
  - { column_name: trouble, verbose_name: Error or warnings, type: VARCHAR }
metrics:
  - metric_name: runs
    verbose_name: Runs
    expression: count(*)
    d3format: ",d"
  - metric_name: passed_runs
    verbose_name: Passed
    expression: count_if(verdict like 'passed%')
    d3format: ",d"
  - metric_name: not_passed
    verbose_name: Did not pass
    expression: count_if(verdict not like 'passed%')
    d3format: ",d"
  - metric_name: passed_seconds
    verbose_name: Seconds per passed run
    expression: avg(if(verdict like 'passed%', seconds))
    d3format: ",.1f"
uuid: 8d02ab09-dc1d-5e6d-aa02-af1f7ec91adf
database_uuid: 6d696c6c-7261-4365-8000-000000000001
version: 1.0.0
