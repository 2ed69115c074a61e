dashboard_title: Shop
description: Revenue, conversion, funnels, cohorts and products, from the published run.
slug: shop
published: true
position:
  DASHBOARD_VERSION_KEY: v2
  ROOT_ID: { id: ROOT_ID, type: ROOT, children: [GRID_ID] }
  GRID_ID:
    id: GRID_ID
    type: GRID
    children: [ROW-1, HEADER-2, ROW-3, HEADER-4, ROW-5, ROW-6, ROW-7, ROW-8, HEADER-9, ROW-10, ROW-11, HEADER-12]
  ROW-1:
    id: ROW-1
    type: ROW
    children: [CHART-source]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-source:
    id: CHART-source
    type: CHART
    children: []
    meta: { chartId: 1, uuid: d0bc7f8e-3c00-5f7d-af21-1dd9664c3819, width: 12, height: 17 }
  HEADER-2:
    id: HEADER-2
    type: HEADER
    children: []
    meta:
      text: The last 7 whole days against the 7 before (one day, if the run has fewer than 14)
      headerSize: SMALL_HEADER
      background: BACKGROUND_TRANSPARENT
  ROW-3:
    id: ROW-3
    type: ROW
    children: [CHART-revenue, CHART-orders, CHART-session_conversion, CHART-active_users]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-revenue:
    id: CHART-revenue
    type: CHART
    children: []
    meta: { chartId: 2, uuid: b61c1144-0453-5c62-b3f3-e379b728d89e, width: 3, height: 30 }
  CHART-orders:
    id: CHART-orders
    type: CHART
    children: []
    meta: { chartId: 3, uuid: 97ef9032-d479-5b81-abb3-31e7492cb5e0, width: 3, height: 30 }
  CHART-session_conversion:
    id: CHART-session_conversion
    type: CHART
    children: []
    meta: { chartId: 4, uuid: e5d36412-3989-51e2-a3f6-606a2b9e443d, width: 3, height: 30 }
  CHART-active_users:
    id: CHART-active_users
    type: CHART
    children: []
    meta: { chartId: 5, uuid: 9e0be42a-e941-508a-abb9-3b86e75909b5, width: 3, height: 30 }
  HEADER-4:
    id: HEADER-4
    type: HEADER
    children: []
    meta:
      text: "By day: these follow the date filter"
      headerSize: SMALL_HEADER
      background: BACKGROUND_TRANSPARENT
  ROW-5:
    id: ROW-5
    type: ROW
    children: [CHART-revenue_by_day]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-revenue_by_day:
    id: CHART-revenue_by_day
    type: CHART
    children: []
    meta: { chartId: 6, uuid: 2fdac276-9bf4-584e-a828-a143cd51d7b6, width: 12, height: 38 }
  ROW-6:
    id: ROW-6
    type: ROW
    children: [CHART-conversion_by_day, CHART-active_users_by_day]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-conversion_by_day:
    id: CHART-conversion_by_day
    type: CHART
    children: []
    meta: { chartId: 7, uuid: 48b8af37-37c2-5dbd-8005-f0f9c719ec67, width: 6, height: 38 }
  CHART-active_users_by_day:
    id: CHART-active_users_by_day
    type: CHART
    children: []
    meta: { chartId: 8, uuid: 38e4f88e-153a-506b-bfb5-37d69d9f7c0a, width: 6, height: 38 }
  ROW-7:
    id: ROW-7
    type: ROW
    children: [CHART-weekly_retention, CHART-cumulative_revenue_per_user]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-weekly_retention:
    id: CHART-weekly_retention
    type: CHART
    children: []
    meta: { chartId: 9, uuid: e4ccaef5-9c47-52bb-a1e3-bc1eed76c473, width: 6, height: 46 }
  CHART-cumulative_revenue_per_user:
    id: CHART-cumulative_revenue_per_user
    type: CHART
    children: []
    meta: { chartId: 10, uuid: 67b0386e-440a-5829-bdf5-819466f22ca4, width: 6, height: 46 }
  ROW-8:
    id: ROW-8
    type: ROW
    children: [CHART-active_users_by_dimension, CHART-dimension_values, CHART-top_categories]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-active_users_by_dimension:
    id: CHART-active_users_by_dimension
    type: CHART
    children: []
    meta: { chartId: 11, uuid: edbe9e4e-d314-5bd3-a64f-399bf413889f, width: 5, height: 50 }
  CHART-dimension_values:
    id: CHART-dimension_values
    type: CHART
    children: []
    meta: { chartId: 12, uuid: 21f0e1fc-eb92-5f5a-8d63-1255e7677fb5, width: 4, height: 50 }
  CHART-top_categories:
    id: CHART-top_categories
    type: CHART
    children: []
    meta: { chartId: 13, uuid: 19156a91-dad3-590a-be24-f549c8ca7e44, width: 3, height: 50 }
  HEADER-9:
    id: HEADER-9
    type: HEADER
    children: []
    meta:
      text: "Over the whole run: the filters do not apply"
      headerSize: SMALL_HEADER
      background: BACKGROUND_TRANSPARENT
  ROW-10:
    id: ROW-10
    type: ROW
    children: [CHART-funnel_steps, CHART-funnel_breakdowns]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-funnel_steps:
    id: CHART-funnel_steps
    type: CHART
    children: []
    meta: { chartId: 14, uuid: bf70a6d4-3a36-516b-a118-8f1f5ed385e4, width: 7, height: 42 }
  CHART-funnel_breakdowns:
    id: CHART-funnel_breakdowns
    type: CHART
    children: []
    meta: { chartId: 15, uuid: 4642eab1-f3d7-5f23-a0d8-47df01e706be, width: 5, height: 42 }
  ROW-11:
    id: ROW-11
    type: ROW
    children: [CHART-top_products, CHART-customer_segments]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-top_products:
    id: CHART-top_products
    type: CHART
    children: []
    meta: { chartId: 16, uuid: 48c5127c-9159-5be0-8362-a1010d259ab6, width: 6, height: 48 }
  CHART-customer_segments:
    id: CHART-customer_segments
    type: CHART
    children: []
    meta: { chartId: 17, uuid: 8d04d846-120f-5c91-ace8-66b6cb408e6f, width: 6, height: 48 }
  HEADER-12:
    id: HEADER-12
    type: HEADER
    children: []
    meta:
      text: A chart has no results where the source has no money, or the config has no funnels or dimensions
      headerSize: SMALL_HEADER
      background: BACKGROUND_TRANSPARENT
metadata:
  color_scheme: millrace
  label_colors:
    Revenue: "#009e73"
    total_revenue: "#009e73"
    Conversion: "#0072b2"
    conversion: "#0072b2"
    That day: "#0072b2"
    day_users: "#0072b2"
    7 days: "#56b4e9"
    week_users: "#56b4e9"
    30 days: "#6b7280"
    month_users: "#6b7280"
    New: "#e69f00"
    first_time_users: "#e69f00"
  cross_filters_enabled: false
  filter_bar_orientation: HORIZONTAL
  native_filter_configuration:
    - id: NATIVE_FILTER-dates
      name: Dates
      type: NATIVE_FILTER
      filterType: filter_time
      targets:
        - {}
      controlValues: { enableEmptyFilter: false }
      defaultDataMask: { extraFormData: {}, filterState: {}, ownState: {} }
      cascadeParentIds: []
      scope: { rootPath: [ROOT_ID], excluded: [1, 2, 3, 4, 5, 14, 15, 16, 17] }
    - id: NATIVE_FILTER-dimension
      name: Dimension
      type: NATIVE_FILTER
      filterType: filter_select
      targets:
        - column: { name: dimension }
          datasetUuid: b0259f25-8bf2-5edf-b7aa-7c07f3092b7d
      controlValues: { multiSelect: true, enableEmptyFilter: false, sortAscending: true, searchAllOptions: false }
      defaultDataMask: { extraFormData: {}, filterState: {}, ownState: {} }
      cascadeParentIds: []
      scope: { rootPath: [ROOT_ID], excluded: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15, 16, 17] }
    - id: NATIVE_FILTER-value
      name: Value
      type: NATIVE_FILTER
      filterType: filter_select
      targets:
        - column: { name: value }
          datasetUuid: b0259f25-8bf2-5edf-b7aa-7c07f3092b7d
      controlValues: { multiSelect: true, enableEmptyFilter: false, sortAscending: true, searchAllOptions: true }
      defaultDataMask: { extraFormData: {}, filterState: {}, ownState: {} }
      cascadeParentIds: [NATIVE_FILTER-dimension]
      scope: { rootPath: [ROOT_ID], excluded: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15, 16, 17] }
uuid: 4de01339-e641-5fa4-a56a-0676ca5b0a1b
version: 1.0.0
