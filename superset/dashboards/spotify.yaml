dashboard_title: Spotify
description: Popularity, from 0 to 100, in each genre's snapshots.
slug: spotify
published: true
position:
  DASHBOARD_VERSION_KEY: v2
  ROOT_ID: { id: ROOT_ID, type: ROOT, children: [GRID_ID] }
  GRID_ID:
    id: GRID_ID
    type: GRID
    children: [ROW-1, ROW-2, ROW-3]
  ROW-1:
    id: ROW-1
    type: ROW
    children: [CHART-source_of_the_spotify_figures]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-source_of_the_spotify_figures:
    id: CHART-source_of_the_spotify_figures
    type: CHART
    children: []
    meta: { chartId: 1, uuid: 7fbfec4c-cfc5-559c-8c53-39bff426fffe, width: 12, height: 17 }
  ROW-2:
    id: ROW-2
    type: ROW
    children: [CHART-average_popularity_by_genre, CHART-average_popularity_by_snapshot_day]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-average_popularity_by_genre:
    id: CHART-average_popularity_by_genre
    type: CHART
    children: []
    meta: { chartId: 2, uuid: 1a77b6e5-2038-5f61-bebc-41ad4fcf1507, width: 5, height: 42 }
  CHART-average_popularity_by_snapshot_day:
    id: CHART-average_popularity_by_snapshot_day
    type: CHART
    children: []
    meta: { chartId: 3, uuid: 8ce8791b-fc40-567d-9b9a-3a3d1f8d43d7, width: 7, height: 42 }
  ROW-3:
    id: ROW-3
    type: ROW
    children: [CHART-most_popular_artists, CHART-top_five_tracks_of_each_genre]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-most_popular_artists:
    id: CHART-most_popular_artists
    type: CHART
    children: []
    meta: { chartId: 4, uuid: fa0f20ba-38b1-5741-8ec1-18ab3170bc08, width: 5, height: 70 }
  CHART-top_five_tracks_of_each_genre:
    id: CHART-top_five_tracks_of_each_genre
    type: CHART
    children: []
    meta: { chartId: 5, uuid: adde851c-2544-5f29-9830-d5cdb6f18599, width: 7, height: 70 }
metadata:
  color_scheme: millrace
  label_colors:
    popularity: "#0072b2"
    Average popularity: "#0072b2"
    Tracks (no popularity): "#6b7280"
  cross_filters_enabled: false
  filter_bar_orientation: HORIZONTAL
  native_filter_configuration:
    - id: NATIVE_FILTER-genre
      name: Genre
      type: NATIVE_FILTER
      filterType: filter_select
      targets:
        - column: { name: genre }
          datasetUuid: 6c618002-948a-5c97-9654-7d249dd04066
      controlValues: { multiSelect: true, enableEmptyFilter: false, sortAscending: true }
      defaultDataMask: { extraFormData: {}, filterState: {}, ownState: {} }
      cascadeParentIds: []
      scope: { rootPath: [ROOT_ID], excluded: [1] }
uuid: 40228dde-9aef-55e6-8145-007c9258935b
version: 1.0.0
