-- Summarizes a five-column log, and writes users, segments and categories. The input is not validated, the id type is
-- given, and constant offsets replace the time zone. Duplicates and rows outside the window are removed.
create macro get_day(ts) as date '1970-01-01' + local_seconds(ts) // 86400;

-- One row per kept event.
create table events as
select
    user_id,
    behavior,
    ts,
    min(category_id) as category_id
from source_rows
where is_kept(ts)
group by user_id, item_id, behavior, ts;

create view behavior_events as
select
    user_id as user_key,
    behavior,
    ts,
    local_seconds(ts) // 3600 % 24 as hour
from events;

-- One row per user and active day.
create table user_days as
select
    user_id as user_key,
    get_day(ts) as day,
    count(*) filter (behavior = 'pv') as pv,
    count(*) filter (behavior = 'cart') as cart,
    count(*) filter (behavior = 'fav') as fav,
    count(*) filter (behavior = 'buy') as buy,
    min(ts) as first_ts,
    max(ts) as last_ts,
    min(ts) filter (behavior = 'pv') as first_view,
    max(ts) filter (behavior = 'buy') as last_buy
from events
group by all;

-- One row per user.
create table histories as
select
    user_key,
    sum(pv)::bigint as pv,
    sum(cart)::bigint as cart,
    sum(fav)::bigint as fav,
    sum(buy)::bigint as buy,
    min(first_ts) as first_ts,
    max(last_ts) as last_ts,
    count(*) as active_days,
    min(day) as first_day,
    min(first_view) as first_view,
    max(last_buy) as last_buy
from user_days
group by user_key;

-- One row per user.
create table users as
with recency as (
    select
        get_day(last_buy) as last_day,
        compute_score(sum(count(*)) over (order by get_day(last_buy)), count(*), sum(count(*)) over ()) as r_score
    from histories
    where buy > 0
    group by last_day
),

frequency as (
    select
        buy,
        compute_score(sum(count(*)) over (order by buy), count(*), sum(count(*)) over ()) as f_score
    from histories
    where buy > 0
    group by buy
)

select
    histories.user_key as user_id,
    histories.* exclude (user_key, first_day, first_view, last_buy),  -- noqa: RF02
    recency.r_score,
    frequency.f_score,
    case
        when histories.buy = 0 then 'browser'
        when histories.buy > 1 and recency.r_score >= 4 and frequency.f_score >= 4 then 'high_value'
        when histories.buy > 1 and recency.r_score <= 2 and frequency.f_score >= 3 then 'at_risk'
        else 'buyer'
    end as segment
from histories
left join recency on get_day(histories.last_buy) = recency.last_day
left join frequency on histories.buy = frequency.buy;

copy users to 'users.csv';

copy (
    select
        segment,
        count(*) as users,
        round_ratio(sum(pv + cart + fav + buy), count(*), 100)::decimal(18, 2) as avg_events,
        round_ratio(sum(buy), count(*), 100)::decimal(18, 2) as avg_buys
    from users
    group by segment
    order by segment
) to 'segments.csv';

copy (
    select
        category_id,
        count_if(behavior = 'pv') as pv,
        count_if(behavior = 'cart') as cart,
        count_if(behavior = 'fav') as fav,
        count_if(behavior = 'buy') as buy,
        round_ratio(buy, pv, 1000000)::decimal(18, 6) as conversion
    from events
    where category_id is not null
    group by category_id
    order by buy desc, pv desc, category_id::varchar asc
) to 'categories.csv';
