slice_name: Cumulative revenue per user
description: A cohort is the users first seen in a week, from Monday. The date filter chooses cohorts.
viz_type: pivot_table_v2
params:
  viz_type: pivot_table_v2
  groupby: [cohort, week_offset]
  groupbyRows: [cohort]
  groupbyColumns: [week_offset]
  metrics: [revenue_per_user]
  metricsLayout: COLUMNS
  aggregateFunction: Sum
  valueFormat: ",.2f"
  rowOrder: key_z_to_a
  colOrder: key_a_to_z
  row_limit: 50000
  conditional_formatting:
    - { column: revenue_per_user, operator: ≥, targetValue: 0, colorScheme: "#5cc7a7" }
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: cohort_start, operator: TEMPORAL_RANGE, comparator: No filter }
    - { clause: WHERE, expressionType: SQL, sqlExpression: cumulative_revenue is not null }
uuid: 67b0386e-440a-5829-bdf5-819466f22ca4
dataset_uuid: 36947a68-7889-53b2-8e5b-22e6d6d5dca4
version: 1.0.0
