-- The tables behind a run's views. They are temporary while the run builds them, so that no other session sees them,
-- and are created again as permanent tables over the same files once the run has passed the gate.

-- One row per data row, parsed but not validated. Each file's partition is cached between runs. `record` is the ODS
-- layer: the row's fields as text. The rows of plain five-column files lack it, and the other columns after `ts`.
${create} parsed_rows (
    event_name string,
    is_blank boolean,
    is_malformed boolean,
    has_invalid_number boolean,
    anonymous_id string,
    account_id string,
    item_id string,
    category_id string,
    ts bigint,
    micros bigint,
    has_seconds boolean,
    event_id string,
    order_id string,
    amount decimal(22, 4),
    `lines` array<struct<
        line_index: int, item_id: string, category_id: string, price: decimal(16, 4), quantity: decimal(16, 4)
    >>,
    dimensions array<string>,
    record struct<
        malformed: boolean, `user`: string, anonymous: string, name: string, micros: bigint, has_seconds: boolean,
        event_id: string, `order`: string, currency: string, amount: string,
        `lines`: array<struct<item: string, category: string, price: string, quantity: string>>,
        dimensions: array<string>
    >
)
partitioned by (file_number int)
stored as orc
location ${parsed_rows_directory};

-- DWD. One row per kept event. `ts` and `micros` are Unix time; `day` and `hour` are those of the run's time zone.
${create} dwd_events (
    user_id string,
    item_id string,
    category_id string,
    behavior string,
    ts bigint,
    `hour` int,
    event_name string,
    micros bigint
)
partitioned by (`day` date)
stored as parquet
location ${dwd_events_directory}
tblproperties ('parquet.compression' = 'SNAPPY');

-- ADS. One row per day with events.
${create} ads_daily (
    `day` date,
    dau bigint,
    pv bigint,
    cart bigint,
    fav bigint,
    buy bigint,
    buyers bigint
)
stored as parquet
location ${ads_daily_directory};

-- ADS. One row per hour of the day with events.
${create} ads_hourly (
    `hour` int,
    pv bigint,
    cart bigint,
    fav bigint,
    buy bigint
)
stored as parquet
location ${ads_hourly_directory};

-- ADS. One row per behaviour.
${create} ads_reach (
    behavior string,
    events bigint,
    users bigint,
    share_of_viewers decimal(18, 4)
)
stored as parquet
location ${ads_reach_directory};

-- ADS. One row per category with events.
${create} ads_categories (
    category_id string,
    pv bigint,
    cart bigint,
    fav bigint,
    buy bigint,
    conversion decimal(18, 6)
)
stored as parquet
location ${ads_categories_directory};

-- ADS. One row per row status, which is in `heading`.
${create} ads_accounting (
    heading string,
    row_count bigint
)
stored as parquet
location ${ads_accounting_directory};
