slice_name: Active users by dimension
description: The six values with the most events, of those that the filters select.
viz_type: echarts_timeseries_line
params:
  viz_type: echarts_timeseries_line
  x_axis: day
  time_grain_sqla: P1D
  metrics: [day_users]
  groupby: [dimension_value]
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
  limit: 6
  timeseries_limit_metric: total_events
  order_desc: true
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: day, operator: TEMPORAL_RANGE, comparator: No filter }
    - { clause: WHERE, expressionType: SQL, sqlExpression: is_whole_day }
uuid: edbe9e4e-d314-5bd3-a64f-399bf413889f
dataset_uuid: b0259f25-8bf2-5edf-b7aa-7c07f3092b7d
version: 1.0.0
