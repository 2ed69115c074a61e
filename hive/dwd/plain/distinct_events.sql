-- DWD of plain five-column files. One scan and one shuffle. Of equal events, the one with the smallest category stays.

-- Few rows repeat, so mappers should stop grouping them early.
set hive.vectorized.groupby.maxentries = 10000;

from (${input}) as classified

insert overwrite table dwd_events partition (`day`)
select
    account_id as user_id,
    item_id,
    min(category_id) as category_id,
    min(behavior) as behavior,
    ts,
    cast(min(local_hours) % 24 as int) as `hour`,
    event_name,
    ts * 1000000 as micros,
    date_add(date '1970-01-01', cast(min(local_hours) / 24 as int)) as `day`
where status = 'valid'
group by account_id, ts, item_id, event_name

insert overwrite table status_counts
select
    status,
    count(*) as row_count
where status != 'blank'
group by status;

set hive.vectorized.groupby.maxentries = 1000000;
