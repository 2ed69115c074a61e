-- The tables that no view shows. They exist only in the session that builds a run.

-- One row per UTC day, with the run's time zone's offsets in seconds, before `change_ts` and from then on.
create temporary external table dim_clock (
    utc_day bigint,
    offset_before bigint,
    change_ts bigint,
    offset_after bigint
)
stored as textfile
location ${dim_clock_directory};

-- One row per status that any data row has, with `valid` instead of `duplicate` and `kept`.
create temporary external table status_counts (
    status string,
    row_count bigint
)
stored as parquet
location ${status_counts_directory};

-- DWD. One row per day with a purchase or refund that lacks only an id. Spark reads it.
create temporary external table dwd_unattributed (
    `day` date,
    revenue decimal(32, 4)
)
stored as parquet
location ${dwd_unattributed_directory};

-- DWS. One row per user and active day.
create temporary external table dws_user_days (
    user_id string,
    `day` date,
    event_count bigint,
    pv bigint,
    cart bigint,
    fav bigint,
    buy bigint
)
stored as parquet
location ${dws_user_days_directory};
