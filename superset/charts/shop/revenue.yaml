slice_name: Revenue
description: Purchases less refunds.
viz_type: big_number
params:
  viz_type: big_number
  x_axis: period_end
  time_grain_sqla: P1D
  metric: total_revenue
  aggregation: LAST_VALUE
  y_axis_format: ",.2f"
  compare_lag: 1
  compare_suffix: on the period before
  show_timestamp: true
  time_format: Period to %a %-d %b %Y
  show_trend_line: true
  start_y_axis_at_zero: true
  color_picker: { r: 0, g: 158, b: 115, a: 1 }
  header_font_size: 0.4
  subheader_font_size: 0.2
  adhoc_filters:
    - { clause: WHERE, expressionType: SQL, sqlExpression: period_end is not null }
    - { clause: WHERE, expressionType: SQL, sqlExpression: revenue is not null }
uuid: b61c1144-0453-5c62-b3f3-e379b728d89e
dataset_uuid: 17e3059a-36b4-5005-8bcb-9b3ec3028eda
version: 1.0.0
