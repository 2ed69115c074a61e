slice_name: Funnels by dimension
description: Users are grouped by the value on their first step.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [funnel, breakdown, started, completed, median_time]
  order_by_cols: ['["funnel", true]', '["started", false]']
  row_limit: 1000
  allow_render_html: false
  show_cell_bars: false
  column_config:
    started: { d3NumberFormat: ",d", d3SmallNumberFormat: ",d" }
    completed: { d3NumberFormat: .1%, d3SmallNumberFormat: .1%, showCellBars: true }
uuid: 4642eab1-f3d7-5f23-a0d8-47df01e706be
dataset_uuid: f9aa4462-993f-5454-b9fe-8c7fb2b89e41
version: 1.0.0
