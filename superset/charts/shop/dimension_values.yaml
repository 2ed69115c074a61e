slice_name: Events and revenue by dimension
description: Each dimension covers all events.
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [dimension, value]
  metrics: [total_events, total_revenue]
  timeseries_limit_metric: total_events
  order_desc: true
  row_limit: 1000
  allow_render_html: false
  show_cell_bars: false
  column_config:
    total_events: { d3NumberFormat: ",d", d3SmallNumberFormat: ",d" }
    total_revenue: { d3NumberFormat: ",.2f", d3SmallNumberFormat: ",.2f", showCellBars: true }
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: day, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: 21f0e1fc-eb92-5f5a-8d63-1255e7677fb5
dataset_uuid: b0259f25-8bf2-5edf-b7aa-7c07f3092b7d
version: 1.0.0
