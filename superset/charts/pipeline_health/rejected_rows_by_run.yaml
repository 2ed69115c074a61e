slice_name: Rejected rows by run
description: Rows read but not kept, by status.
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: run
  metrics: [rejected]
  groupby: [heading]
  row_limit: 10000
  color_scheme: millrace
  show_legend: true
  legendOrientation: top
  legendType: scroll
  rich_tooltip: true
  y_axis_format: ",.0f"
  truncate_metric: true
  show_empty_columns: true
  stack: Stack
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: started, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: 9519669a-86d8-52eb-8a31-097dacb6979c
dataset_uuid: b8c4d6b4-170a-5f21-80b1-b7d92e5f394b
version: 1.0.0
