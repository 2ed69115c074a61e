slice_name: Checks, newest run and worst first
description: A hard check stops publishing, and a soft one warns.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [run_id, name, level, status, expected, actual, detail]
  order_by_cols: ['["run_id", false]', '["status_order", true]', '["name", true]']
  row_limit: 10000
  allow_render_html: false
  include_search: true
  page_length: 50
  column_config:
    expected: { columnWidth: 240 }
    actual: { columnWidth: 240 }
  conditional_formatting:
    - { column: status, operator: "=", targetValue: passed, colorScheme: "#b7e4c7" }
    - { column: status, operator: "=", targetValue: warned, colorScheme: "#ffd666" }
    - { column: status, operator: "=", targetValue: failed, colorScheme: "#ffb3ab" }
    - { column: status, operator: "=", targetValue: could not run, colorScheme: "#ffb3ab" }
    - { column: status, operator: "=", targetValue: bad input, colorScheme: "#ffb3ab" }
  show_cell_bars: false
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: started, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: c60208e9-77fd-53ae-83b5-bd07f5ba418f
dataset_uuid: 0f3fa165-7020-5fb4-a4a0-55d3efa8b055
version: 1.0.0
