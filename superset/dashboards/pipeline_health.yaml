dashboard_title: Pipeline health
description: Every finished run, whether or not it was published.
slug: pipeline-health
published: true
position:
  DASHBOARD_VERSION_KEY: v2
  ROOT_ID: { id: ROOT_ID, type: ROOT, children: [GRID_ID] }
  GRID_ID:
    id: GRID_ID
    type: GRID
    children: [ROW-1, ROW-2, ROW-3, ROW-4, ROW-5]
  ROW-1:
    id: ROW-1
    type: ROW
    children: [CHART-where_the_pipeline_stands]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-where_the_pipeline_stands:
    id: CHART-where_the_pipeline_stands
    type: CHART
    children: []
    meta: { chartId: 1, uuid: 21964724-99bf-52ba-b1f5-bb82ed494f13, width: 12, height: 17 }
  ROW-2:
    id: ROW-2
    type: ROW
    children: [CHART-finished_runs, CHART-passed, CHART-did_not_pass, CHART-run_time]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-finished_runs:
    id: CHART-finished_runs
    type: CHART
    children: []
    meta: { chartId: 2, uuid: 6da048f3-5b4a-5605-8975-efbceb995c5a, width: 3, height: 18 }
  CHART-passed:
    id: CHART-passed
    type: CHART
    children: []
    meta: { chartId: 3, uuid: cb16d51f-5dee-5509-804e-a4a1ab9c5c8b, width: 3, height: 18 }
  CHART-did_not_pass:
    id: CHART-did_not_pass
    type: CHART
    children: []
    meta: { chartId: 4, uuid: 0c48b06e-dd5e-5169-b3b2-d166b43cb32b, width: 3, height: 18 }
  CHART-run_time:
    id: CHART-run_time
    type: CHART
    children: []
    meta: { chartId: 5, uuid: 3fd067dd-467c-5d3c-97d0-07b1fd1a695c, width: 3, height: 18 }
  ROW-3:
    id: ROW-3
    type: ROW
    children: [CHART-runs_newest_first, CHART-verdicts_by_day]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-runs_newest_first:
    id: CHART-runs_newest_first
    type: CHART
    children: []
    meta: { chartId: 6, uuid: 69266d86-b5c8-5f25-b559-af885dbfc153, width: 9, height: 40 }
  CHART-verdicts_by_day:
    id: CHART-verdicts_by_day
    type: CHART
    children: []
    meta: { chartId: 7, uuid: 5d276f5d-9e3a-564e-832c-93f8ec1d0be7, width: 3, height: 40 }
  ROW-4:
    id: ROW-4
    type: ROW
    children: [CHART-rejected_rows_by_run, CHART-stage_times_by_run_in_seconds]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-rejected_rows_by_run:
    id: CHART-rejected_rows_by_run
    type: CHART
    children: []
    meta: { chartId: 8, uuid: 9519669a-86d8-52eb-8a31-097dacb6979c, width: 6, height: 42 }
  CHART-stage_times_by_run_in_seconds:
    id: CHART-stage_times_by_run_in_seconds
    type: CHART
    children: []
    meta: { chartId: 9, uuid: 324c44d6-c5d6-5448-9f2c-bdfcd44812f4, width: 6, height: 42 }
  ROW-5:
    id: ROW-5
    type: ROW
    children: [CHART-checks_newest_run_and_worst_first]
    meta: { background: BACKGROUND_TRANSPARENT }
  CHART-checks_newest_run_and_worst_first:
    id: CHART-checks_newest_run_and_worst_first
    type: CHART
    children: []
    meta: { chartId: 10, uuid: c60208e9-77fd-53ae-83b5-bd07f5ba418f, width: 12, height: 64 }
metadata:
  color_scheme: millrace
  label_colors:
    passed: "#009e73"
    failed: "#d55e00"
    passed with warnings: "#e69f00"
    could not run: "#6b7280"
    bad input: "#cc79a7"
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
      scope: { rootPath: [ROOT_ID], excluded: [1] }
    - id: NATIVE_FILTER-run
      name: Run
      type: NATIVE_FILTER
      filterType: filter_select
      targets:
        - column: { name: run_id }
          datasetUuid: 8d02ab09-dc1d-5e6d-aa02-af1f7ec91adf
      controlValues: { multiSelect: true, enableEmptyFilter: false, sortAscending: false }
      defaultDataMask: { extraFormData: {}, filterState: {}, ownState: {} }
      cascadeParentIds: []
      scope: { rootPath: [ROOT_ID], excluded: [1] }
uuid: 68feab52-1708-5182-8930-ed386a645e9c
version: 1.0.0
