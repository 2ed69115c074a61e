-- One row per user and active day.
insert overwrite table dws_user_days
select
    user_id,
    `day`,
    count(*) as event_count,
    sum(if(behavior = 'pv', 1, 0)) as pv,
    sum(if(behavior = 'cart', 1, 0)) as cart,
    sum(if(behavior = 'fav', 1, 0)) as fav,
    sum(if(behavior = 'buy', 1, 0)) as buy
from dwd_events
group by user_id, `day`;
