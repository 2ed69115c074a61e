slice_name: Revenue by day
description: Purchases less refunds, on whole days.
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: day
  time_grain_sqla: P1D
  metrics: [total_revenue]
  groupby: []
  row_limit: 50000
  color_scheme: millrace
  show_legend: false
  legendOrientation: top
  legendType: scroll
  rich_tooltip: true
  showTooltipTotal: false
  showTooltipPercentage: false
  truncate_metric: true
  show_empty_columns: true
  y_axis_format: ",.2f"
  x_axis_time_format: "%b %d"
  tooltipTimeFormat: "%a %Y-%m-%d"
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: day, operator: TEMPORAL_RANGE, comparator: No filter }
    - { clause: WHERE, expressionType: SQL, sqlExpression: revenue is not null }
uuid: 2fdac276-9bf4-584e-a828-a143cd51d7b6
dataset_uuid: 17e3059a-36b4-5005-8bcb-9b3ec3028eda
version: 1.0.0
