-- Summarizes each user, and writes users, customers and segments.

-- One row per local hour.
create table hours as
select
    day,
    hour,
    countIf(event = 'view_item') as pv,
    countIf(event = 'add_to_cart') as cart,
    countIf(event = 'add_to_wishlist') as fav,
    countIf(event = 'purchase') as buy
from events
group by day, hour;

-- One row per user.
create table histories as
select
    user_key,
    countIf(event = 'view_item') as pv,
    countIf(event = 'add_to_cart') as cart,
    countIf(event = 'add_to_wishlist') as fav,
    countIf(event = 'purchase') as buy,
    count() as event_count,
    sum(revenue) as revenue,
    intDiv(min(time_ms), 1000) as first_ts,
    intDiv(max(time_ms), 1000) as last_ts,
    arraySort(groupUniqArray(day)) as days,
    groupUniqArrayIf(day, event = 'purchase') as buy_days,
    length(groupUniqArrayIf(cityHash64(order_id), event = 'purchase')) as orders,
    minIf(time_ms, event = 'view_item') as first_view,
    maxIf(time_ms, event = 'purchase') as last_buy,
    groupArrayIf(time_ms, event in ('add_to_cart', 'add_to_wishlist')) as interest_times
from events
group by user_key;

-- One row per buyer.
create table scores as
with count() over () as total

select
    user_key,
    arrayMin(buy_days) as first_buy_day,
    arrayMax(buy_days) as recency,
    toNullable(compute_score(count() over (order by recency), count() over (partition by recency), total)) as r_score,
    toNullable(compute_score(count() over (order by orders), count() over (partition by orders), total)) as f_score,
    compute_score(count() over (order by revenue), count() over (partition by revenue), total) as m_score
from histories
where buy > 0;

-- One row per user.
create table users as
select
    user_ids.user_id as user_id,
    histories.* except (user_key, days, buy_days, interest_times),
    length(histories.days) as active_days,
    scores.* except (user_key),
    get_segment(histories.orders, scores.r_score, scores.f_score) as segment
from histories
inner join user_ids on histories.user_key = user_ids.user_key
left join scores on histories.user_key = scores.user_key;

insert into function file('users.csv', CustomSeparatedWithNames)
select user_id, pv, cart, fav, buy, first_ts, last_ts, active_days, r_score, f_score, segment
from users;

insert into function file('customers.csv', CSVWithNames)
select user_id, orders, revenue, first_buy_day, recency as last_buy_day, r_score, f_score, m_score, segment
from users
where buy > 0;

insert into function file('segments.csv', CSVWithNames)
select
    segment,
    count() as users,
    round_ratio(sum(event_count), count(), 2) as avg_events,
    round_ratio(sum(buy), count(), 2) as avg_buys
from users
group by segment
order by segment;
