-- One row per row status, even where its count is 0. A valid row that was not kept is a duplicate.
with counts as (
    select
        status,
        row_count
    from status_counts
    union all
    select
        'kept' as status,
        event_count as row_count
    from dws_user_days
),

totals as (
    select
        sum(if(status = 'kept', 0, row_count)) as all_rows,
        sum(if(status = 'malformed', row_count, 0)) as malformed,
        sum(if(status = 'anonymous', row_count, 0)) as anonymous,
        sum(if(status = 'ignored', row_count, 0)) as ignored,
        sum(if(status = 'unknown_behavior', row_count, 0)) as unknown_behavior,
        sum(if(status = 'bad_time', row_count, 0)) as bad_time,
        sum(if(status = 'outside_window', row_count, 0)) as outside_window,
        sum(if(status = 'valid', row_count, 0)) as valid,
        sum(if(status = 'kept', row_count, 0)) as kept
    from counts
)

insert overwrite table ads_accounting
select
    status,
    row_count
from totals
    lateral view stack(
        9,
        'read', all_rows,
        'malformed', malformed,
        'anonymous', anonymous,
        'ignored', ignored,
        'unknown_behavior', unknown_behavior,
        'bad_time', bad_time,
        'outside_window', outside_window,
        'duplicate', valid - kept,
        'kept', kept
    ) accounting as status, row_count;
