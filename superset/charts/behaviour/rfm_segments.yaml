slice_name: RFM segments
description: Best customers order often, and did recently. Customers at risk are regulars who have stopped.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [segment, users, share, avg_events, avg_buys]
  order_by_cols: ['["avg_buys", false]']
  row_limit: 1000
  allow_render_html: false
  column_config:
    users: { d3NumberFormat: ",d", showCellBars: true }
    share: { d3NumberFormat: .1% }
    avg_events: { d3NumberFormat: ",.2f" }
    avg_buys: { d3NumberFormat: ",.2f" }
  show_cell_bars: false
uuid: 8dc13a28-7b49-5fe4-9324-9a9fc6d3a138
dataset_uuid: ec0d250c-3e6b-5acd-adc1-c667879eb724
version: 1.0.0
