slice_name: Top categories by revenue
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [category_id]
  metrics: [total_revenue, units]
  timeseries_limit_metric: total_revenue
  order_desc: true
  row_limit: 1000
  allow_render_html: false
  show_cell_bars: false
  column_config:
    total_revenue: { d3NumberFormat: ",.2f", d3SmallNumberFormat: ",.2f", showCellBars: true }
    units: { d3NumberFormat: ",.4~f", d3SmallNumberFormat: ",.4~f" }
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: day, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: 19156a91-dad3-590a-be24-f549c8ca7e44
dataset_uuid: 1a6e47f8-ebd9-534b-bf72-5962324d5164
version: 1.0.0
