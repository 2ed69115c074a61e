slice_name: Active users
description: Each user counts once in a period.
viz_type: big_number
params:
  viz_type: big_number
  x_axis: period_end
  time_grain_sqla: P1D
  metric: distinct_users
  aggregation: LAST_VALUE
  y_axis_format: ",d"
  compare_lag: 1
  compare_suffix: on the period before
  show_timestamp: true
  time_format: Period to %a %-d %b %Y
  show_trend_line: true
  start_y_axis_at_zero: true
  color_picker: { r: 0, g: 114, b: 178, a: 1 }
  header_font_size: 0.4
  subheader_font_size: 0.2
  adhoc_filters:
    - { clause: WHERE, expressionType: SQL, sqlExpression: period_end is not null }
uuid: 9e0be42a-e941-508a-abb9-3b86e75909b5
dataset_uuid: 17e3059a-36b4-5005-8bcb-9b3ec3028eda
version: 1.0.0
