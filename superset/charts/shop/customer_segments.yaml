slice_name: Customer segments
description: Best customers order often, and did recently. Customers at risk are regulars who have stopped.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [segment, customers, orders, revenue, revenue_each]
  order_by_cols: ['["segment", true]']
  row_limit: 1000
  allow_render_html: false
  show_cell_bars: false
  column_config:
    customers: { d3NumberFormat: ",d", d3SmallNumberFormat: ",d" }
    orders: { d3NumberFormat: ",d", d3SmallNumberFormat: ",d" }
    revenue: { d3NumberFormat: ",.2f", d3SmallNumberFormat: ",.2f", showCellBars: true }
    revenue_each: { d3NumberFormat: ",.2f", d3SmallNumberFormat: ",.2f" }
uuid: 8d04d846-120f-5c91-ace8-66b6cb408e6f
dataset_uuid: 3f5c719e-cde0-5e00-8936-74e62231a8da
version: 1.0.0
