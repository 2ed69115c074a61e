-- One scan gives the count of each status, and the money of rows that lack only an id.
from (${input}) as classified

insert overwrite table status_counts
select
    status,
    count(*) as row_count
where status != 'blank'
group by status

insert overwrite table dwd_unattributed
select
    date_add(date '1970-01-01', cast(local_hours / 24 as int)) as `day`,
    sum(if(behavior = 'refund', -abs(amount), amount)) as revenue
where status = 'anonymous' and event_status = 'valid' and behavior in ('buy', 'refund')
group by date_add(date '1970-01-01', cast(local_hours / 24 as int));
