slice_name: Most popular artists
description: The genre filter chooses artists. An artist's figures cover their tracks in all genres. Those with no popularity follow, by tracks.
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [artist_name, artist_id]
  metrics: [popularity, track_count]
  timeseries_limit_metric:
    expressionType: SQL
    label: Popularity, then tracks
    hasCustomLabel: true
    sqlExpression: coalesce(max(popularity_avg), -1e0 / max(tracks))
  order_desc: true
  row_limit: 10000
  page_length: 10
  include_search: true
  allow_render_html: false
  show_cell_bars: false
  column_config:
    artist_id: { visible: false }
    popularity: { showCellBars: true }
    track_count: { showCellBars: true }
uuid: fa0f20ba-38b1-5741-8ec1-18ab3170bc08
dataset_uuid: bb268418-f5c0-5819-9fb8-a5b38d83e680
version: 1.0.0
