slice_name: Events by hour of day
description: Hours are those of the run's time zone.
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: hour_of_day
  metrics: [page_views, carts, favourites, purchases]
  groupby: []
  row_limit: 10000
  color_scheme: millrace
  show_legend: true
  legendOrientation: top
  legendType: scroll
  rich_tooltip: true
  y_axis_format: ",.0f"
  truncate_metric: true
  show_empty_columns: true
  stack: Stack
  x_axis_sort: hour_of_day
  x_axis_sort_asc: true
uuid: b49e18c0-be23-5b48-a884-39075e658d86
dataset_uuid: b6d90aac-ea53-58eb-8ceb-7f5df6b3bc4f
version: 1.0.0
