slice_name: Popularity or tracks by snapshot day
description: A snapshot with no popularity shows its number of tracks.
viz_type: echarts_timeseries_line
params:
  viz_type: echarts_timeseries_line
  x_axis: snapshot_day
  metrics:
    - popularity
    - expressionType: SQL
      label: Tracks (no popularity)
      hasCustomLabel: true
      sqlExpression: if(count(popularity_avg) = 0, max(tracks))
  groupby: [genre]
  row_limit: 10000
  color_scheme: millrace
  show_legend: true
  legendOrientation: top
  legendType: scroll
  rich_tooltip: true
  y_axis_format: ",.2~f"
  truncate_metric: true
  show_empty_columns: false
  time_grain_sqla: P1D
  x_axis_time_format: "%b %d"
  tooltipTimeFormat: "%a %Y-%m-%d"
  echart_options: "{ xAxis: { splitNumber: 4, axisLabel: { showMinLabel: true, showMaxLabel: true } } }"
  markerEnabled: true
  markerSize: 5
  showTooltipTotal: false
  showTooltipPercentage: false
  truncateYAxis: true
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: snapshot_day, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: 8ce8791b-fc40-567d-9b9a-3a3d1f8d43d7
dataset_uuid: 2df5fc13-4454-536b-8d68-6590f49cc3fc
version: 1.0.0
