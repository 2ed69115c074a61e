slice_name: Runs, newest first
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [run_id, verdict, published, data_kind, engine, seconds, trouble]
  order_by_cols: ['["run_id", false]']
  row_limit: 1000
  allow_render_html: false
  conditional_formatting:
    - { column: verdict, operator: "=", targetValue: passed, colorScheme: "#b7e4c7" }
    - { column: verdict, operator: "=", targetValue: passed with warnings, colorScheme: "#ffd666" }
    - { column: verdict, operator: "=", targetValue: failed, colorScheme: "#ffb3ab" }
    - { column: verdict, operator: "=", targetValue: could not run, colorScheme: "#ffb3ab" }
    - { column: verdict, operator: "=", targetValue: bad input, colorScheme: "#ffb3ab" }
  column_config:
    seconds: { d3NumberFormat: ",.1f", d3SmallNumberFormat: ",.1f" }
  show_cell_bars: false
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: started, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: 69266d86-b5c8-5f25-b559-af885dbfc153
dataset_uuid: 8d02ab09-dc1d-5e6d-aa02-af1f7ec91adf
version: 1.0.0
