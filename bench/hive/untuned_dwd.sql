-- The DWD layer without tuning, under default server settings and with no row accounting.
-- noqa: disable=all
set hive.local.time.zone = Asia/Shanghai;
-- noqa: enable=all

create temporary table untuned_events (
    user_id string,
    item_id string,
    category_id string,
    behavior string,
    ts bigint
)
partitioned by (local_day date)
stored as parquet;

insert overwrite table untuned_events partition (local_day)
select
    user_id,
    item_id,
    min(category_id) as category_id,
    behavior,
    ts,
    to_date(from_unixtime(ts)) as local_day
from raw_events
where behavior in ('pv', 'cart', 'fav', 'buy') and ts between 1511539200 and 1512316799
group by user_id, item_id, behavior, ts;
