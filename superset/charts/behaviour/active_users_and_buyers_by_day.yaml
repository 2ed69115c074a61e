slice_name: Active users and buyers by day
description: Distinct users within each day, an unfinished last day included. A longer time grain shows the average day.
viz_type: echarts_timeseries_line
params:
  viz_type: echarts_timeseries_line
  x_axis: day
  metrics: [daily_users, daily_buyers]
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
  echart_options: "{ xAxis: { splitNumber: 4, axisLabel: { showMinLabel: true, showMaxLabel: true } } }"
  markerEnabled: true
  markerSize: 5
  showTooltipTotal: false
  showTooltipPercentage: false
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: day, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: c9796225-0fd7-5128-abc4-958c7772801e
dataset_uuid: f9145200-da25-51f0-a7a4-3b1f97b9efa4
version: 1.0.0
