slice_name: Funnels
description: Users who took the steps in order. Drop-off is from the step before.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [funnel, step, users, share, drop_off, median_time]
  order_by_cols: ['["funnel", true]', '["step_index", true]']
  row_limit: 1000
  allow_render_html: false
  show_cell_bars: false
  column_config:
    users: { d3NumberFormat: ",d", d3SmallNumberFormat: ",d", showCellBars: true }
    share: { d3NumberFormat: .1%, d3SmallNumberFormat: .1% }
    drop_off: { d3NumberFormat: .1%, d3SmallNumberFormat: .1% }
uuid: bf70a6d4-3a36-516b-a118-8f1f5ed385e4
dataset_uuid: 4de52920-1c8f-51c4-aa6e-3cf719f82bd0
version: 1.0.0
