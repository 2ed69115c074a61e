name: millrace
profile: millrace

flags:
  send_anonymous_usage_stats: false

vars:
  # Tracks below it are left out. Tracks with no popularity stay.
  min_popularity: 0
  # What an output directory other than the default adds to schema names.
  schema_suffix: ""

on-run-start:
  - "{{ register_landing() }}"

models:
  millrace:
    +materialized: table
    # A replaced Iceberg table keeps its old files, and a dropped one does not.
    +on_table_exists: drop
    bronze:
      +schema: bronze
    silver:
      +schema: silver
    gold:
      +schema: gold
