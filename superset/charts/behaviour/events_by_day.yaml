slice_name: Events by day
description: Click a name in the legend to hide it.
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: day
  metrics: [page_views, carts, favourites, purchases]
  groupby: []
  row_limit: 10000
  color_scheme: millrace
  show_legend: true
  legendOrientation: top
  legendType: scroll
  rich_tooltip: true
  y_axis_format: ",.0f"
  truncate_metric: true
  show_empty_columns: true
  time_grain_sqla: P1D
  x_axis_time_format: "%b %d"
  tooltipTimeFormat: "%a %Y-%m-%d"
  stack: Stack
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: day, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: a69abd5c-7bcf-5357-9e91-61204c990d85
dataset_uuid: f9145200-da25-51f0-a7a4-3b1f97b9efa4
version: 1.0.0
