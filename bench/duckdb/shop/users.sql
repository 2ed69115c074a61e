-- Writes users, customers and segments.

create view behavior_events as
select
    user_key,
    time_ms as ts,
    hour,
    case event
        when 'view_item' then 'pv'::behavior
        when 'add_to_cart' then 'cart'::behavior
        when 'add_to_wishlist' then 'fav'::behavior
        when 'purchase' then 'buy'::behavior
    end as behavior
from events;

-- One row per user and active day.
create table user_days as
select
    user_key,
    day,
    count(*) filter (event = 'view_item') as pv,
    count(*) filter (event = 'add_to_cart') as cart,
    count(*) filter (event = 'add_to_wishlist') as fav,
    count(*) filter (event = 'purchase') as buy,
    count(*) as event_count,
    sum(revenue) as revenue,
    min(time_ms) as first_ms,
    max(time_ms) as last_ms,
    min(time_ms) filter (event = 'view_item') as first_view,
    max(time_ms) filter (event = 'purchase') as last_buy
from events
group by user_key, day;

-- One row per order.
create table orders as
select
    user_key,
    min(day) as day
from events
where event = 'purchase'
group by user_key, order_id;

-- One row per user.
create table histories as
select
    user_key,
    sum(pv) as pv,
    sum(cart) as cart,
    sum(fav) as fav,
    sum(buy) as buy,
    sum(event_count) as event_count,
    sum(revenue) as revenue,
    min(first_ms) // 1000 as first_ts,
    max(last_ms) // 1000 as last_ts,
    count(*) as active_days,
    min(day) as first_day,
    min(day) filter (buy > 0) as first_buy_day,
    max(day) filter (buy > 0) as last_buy_day,
    min(first_view) as first_view,
    max(last_buy) as last_buy
from user_days
group by user_key;

-- One row per user. The scores are null for those who never bought.
create table users as
with buyers as (
    select
        orders.user_key,
        count(*) as orders,
        any_value(histories.last_buy_day) as recency,
        any_value(histories.revenue) as money
    from orders
    inner join histories on orders.user_key = histories.user_key
    group by orders.user_key
),

scores as (
    select
        user_key,
        orders,
        count(*) over () as total,
        compute_score(count(*) over (order by recency), count(*) over (partition by recency), total) as r_score,
        compute_score(count(*) over (order by orders), count(*) over (partition by orders), total) as f_score,
        compute_score(count(*) over (order by money), count(*) over (partition by money), total) as m_score
    from buyers
),

user_ids as (
    select distinct
        user_key,
        resolved_id as user_id
    from identities
)

select
    histories.*,
    user_ids.user_id,
    scores.orders,
    scores.r_score,
    scores.f_score,
    scores.m_score,
    case
        when scores.orders is null then 'browser'
        when scores.orders > 1 and scores.r_score >= 4 and scores.f_score >= 4 then 'high_value'
        when scores.orders > 1 and scores.r_score <= 2 and scores.f_score >= 3 then 'at_risk'
        else 'buyer'
    end as segment
from histories
inner join user_ids on histories.user_key = user_ids.user_key
left join scores on histories.user_key = scores.user_key;

copy users (user_id, pv, cart, fav, buy, first_ts, last_ts, active_days, r_score, f_score, segment) to 'users.csv';

copy (
    select
        user_id,
        orders,
        revenue,
        first_buy_day,
        last_buy_day,
        r_score,
        f_score,
        m_score,
        segment
    from users
    where buy > 0
) to 'customers.csv';

copy (
    select
        segment,
        count(*) as users,
        round_ratio(sum(event_count), count(*), 100)::decimal(18, 2) as avg_events,
        round_ratio(sum(buy), count(*), 100)::decimal(18, 2) as avg_buys
    from users
    group by segment
    order by segment
) to 'segments.csv';
