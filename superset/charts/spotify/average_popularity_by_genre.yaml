slice_name: Popularity or tracks by genre
description: Of each genre's newest snapshot, from 0 to 100. A genre with no popularity shows its number of tracks.
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: genre
  metrics:
    - popularity
    - expressionType: SQL
      label: Tracks (no popularity)
      hasCustomLabel: true
      sqlExpression: if(count(popularity_avg) = 0, max(tracks))
  groupby: []
  row_limit: 10000
  color_scheme: millrace
  show_legend: true
  legendOrientation: top
  legendType: scroll
  rich_tooltip: true
  y_axis_format: ",.2~f"
  stack: Stack
  showTooltipTotal: false
  showTooltipPercentage: false
  truncate_metric: true
  show_empty_columns: false
  orientation: horizontal
  show_value: true
  x_axis_sort: sum
  x_axis_sort_asc: true
uuid: 1a77b6e5-2038-5f61-bebc-41ad4fcf1507
dataset_uuid: 6c618002-948a-5c97-9654-7d249dd04066
version: 1.0.0
