slice_name: Verdicts by day
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: started
  metrics: [runs]
  groupby: [verdict]
  row_limit: 10000
  color_scheme: millrace
  show_legend: true
  legendOrientation: top
  legendType: scroll
  rich_tooltip: true
  y_axis_format: ",~f"
  truncate_metric: true
  show_empty_columns: true
  time_grain_sqla: P1D
  x_axis_time_format: "%b %d"
  tooltipTimeFormat: "%a %Y-%m-%d"
  stack: Stack
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: started, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: 5d276f5d-9e3a-564e-832c-93f8ec1d0be7
dataset_uuid: 8d02ab09-dc1d-5e6d-aa02-af1f7ec91adf
version: 1.0.0
