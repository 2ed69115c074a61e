slice_name: Where the pipeline stands
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [run_id, data_kind, newest_run_id, verdict]
  order_by_cols: []
  row_limit: 1000
  allow_render_html: false
  conditional_formatting:
    - { column: data_kind, operator: "=", targetValue: Synthetic, colorScheme: "#ffd666" }
    - { column: verdict, operator: "=", targetValue: passed, colorScheme: "#b7e4c7" }
    - { column: verdict, operator: "=", targetValue: passed with warnings, colorScheme: "#ffd666" }
    - { column: verdict, operator: "=", targetValue: failed, colorScheme: "#ffb3ab" }
    - { column: verdict, operator: "=", targetValue: could not run, colorScheme: "#ffb3ab" }
    - { column: verdict, operator: "=", targetValue: bad input, colorScheme: "#ffb3ab" }
  show_cell_bars: false
uuid: 21964724-99bf-52ba-b1f5-bb82ed494f13
dataset_uuid: 91cfa3e3-510a-57b2-83d3-37f9aecefa03
version: 1.0.0
