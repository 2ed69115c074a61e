-- DWD of plain five-column files with `deduplicate: false`. One scan, and no shuffle of events.
from (${input}) as classified

insert overwrite table dwd_events partition (`day`)
select
    account_id as user_id,
    item_id,
    category_id,
    behavior,
    ts,
    cast(local_hours % 24 as int) as `hour`,
    event_name,
    ts * 1000000 as micros,
    date_add(date '1970-01-01', cast(local_hours / 24 as int)) as `day`
where status = 'valid'

insert overwrite table status_counts
select
    status,
    count(*) as row_count
where status != 'blank'
group by status;
