-- DWD of a run with files that are not plain. `input` has the kept events.
insert overwrite table dwd_events partition (`day`)
select
    user_id,
    item_id,
    category_id,
    behavior,
    ts,
    cast(local_hours % 24 as int) as `hour`,
    event_name,
    micros,
    anonymous_id,
    event_id,
    order_id,
    amount,
    `lines`,
    dimensions,
    date_add(date '1970-01-01', cast(local_hours / 24 as int)) as `day`
from (${input}) as kept;
