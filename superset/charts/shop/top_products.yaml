slice_name: Top products by revenue
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [item_id, revenue, quantity, pv, conversion]
  order_by_cols: ['["revenue", false]', '["item_id", true]']
  row_limit: 1000
  allow_render_html: false
  show_cell_bars: false
  column_config:
    revenue: { d3NumberFormat: ",.2f", d3SmallNumberFormat: ",.2f", showCellBars: true }
    quantity: { d3NumberFormat: ",.4~f", d3SmallNumberFormat: ",.4~f" }
    pv: { d3NumberFormat: ",d", d3SmallNumberFormat: ",d" }
    conversion: { d3NumberFormat: .1%, d3SmallNumberFormat: .1% }
uuid: 48c5127c-9159-5be0-8362-a1010d259ab6
dataset_uuid: 63dd0735-c8f2-5ecc-affa-00b4dc83000b
version: 1.0.0
