slice_name: Active users by day
description: Distinct users on each day, and in the 7 and 30 days that end on it.
viz_type: echarts_timeseries_line
params:
  viz_type: echarts_timeseries_line
  x_axis: day
  time_grain_sqla: P1D
  metrics: [day_users, week_users, month_users, first_time_users]
  groupby: []
  row_limit: 50000
  color_scheme: millrace
  show_legend: true
  legendOrientation: top
  legendType: scroll
  rich_tooltip: true
  showTooltipTotal: false
  showTooltipPercentage: false
  truncate_metric: true
  show_empty_columns: true
  y_axis_format: ",.0f"
  x_axis_time_format: "%b %d"
  tooltipTimeFormat: "%a %Y-%m-%d"
  echart_options: "{ xAxis: { splitNumber: 4, axisLabel: { showMinLabel: true, showMaxLabel: true } } }"
  markerEnabled: true
  markerSize: 4
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: day, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: 38e4f88e-153a-506b-bfb5-37d69d9f7c0a
dataset_uuid: 17e3059a-36b4-5005-8bcb-9b3ec3028eda
version: 1.0.0
