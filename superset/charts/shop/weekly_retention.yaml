slice_name: Weekly retention
description: A cohort is the users first seen in a week, from Monday. The date filter chooses cohorts.
viz_type: pivot_table_v2
params:
  viz_type: pivot_table_v2
  groupby: [cohort, week_offset]
  groupbyRows: [cohort]
  groupbyColumns: [week_offset]
  metrics: [retained]
  metricsLayout: COLUMNS
  aggregateFunction: Sum
  valueFormat: .0%
  rowOrder: key_z_to_a
  colOrder: key_a_to_z
  row_limit: 50000
  conditional_formatting:
    - { column: retained, operator: ≥, targetValue: 0, colorScheme: "#56b4e9" }
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: cohort_start, operator: TEMPORAL_RANGE, comparator: No filter }
    - { clause: WHERE, expressionType: SQL, sqlExpression: week_offset > 0 }
uuid: e4ccaef5-9c47-52bb-a1e3-bc1eed76c473
dataset_uuid: 36947a68-7889-53b2-8e5b-22e6d6d5dca4
version: 1.0.0
