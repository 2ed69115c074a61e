slice_name: Conversion by day
description: The share of sessions with a purchase.
viz_type: echarts_timeseries_line
params:
  viz_type: echarts_timeseries_line
  x_axis: day
  time_grain_sqla: P1D
  metrics: [conversion]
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
  y_axis_format: .2~%
  x_axis_time_format: "%b %d"
  tooltipTimeFormat: "%a %Y-%m-%d"
  echart_options: "{ xAxis: { splitNumber: 4, axisLabel: { showMinLabel: true, showMaxLabel: true } } }"
  markerEnabled: true
  markerSize: 4
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: day, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: 48b8af37-37c2-5dbd-8005-f0f9c719ec67
dataset_uuid: 17e3059a-36b4-5005-8bcb-9b3ec3028eda
version: 1.0.0
