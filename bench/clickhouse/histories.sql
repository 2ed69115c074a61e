-- Summarizes a five-column log, and writes users, segments and categories. The input is not validated, the id type is
-- given, and constant offsets replace the time zone. Duplicates and rows outside the window are removed.
create function get_day as (ts) -> toDate(toUInt16(intDiv(local_seconds(ts), 86400)));

-- One row per kept event.
create table kept_events as
select
    user_id,
    behavior,
    ts,
    min(category_id) as category_id
from source_rows
where is_kept(ts)
group by user_id, item_id, behavior, ts;

-- One row per local hour.
create table hours as
select
    toDate(intDiv(hour_index, 24)) as day,
    hour_index % 24 as hour,
    countIf(behavior = 'pv') as pv,
    countIf(behavior = 'cart') as cart,
    countIf(behavior = 'fav') as fav,
    countIf(behavior = 'buy') as buy
from kept_events
group by toUInt32(intDiv(local_seconds(ts), 3600)) as hour_index;

-- One row per user.
create table histories as
select
    user_id,
    countIf(behavior = 'pv') as pv,
    countIf(behavior = 'cart') as cart,
    countIf(behavior = 'fav') as fav,
    countIf(behavior = 'buy') as buy,
    min(ts) as first_ts,
    max(ts) as last_ts,
    groupUniqArray(get_day(ts)) as days,
    groupUniqArrayIf(get_day(ts), behavior = 'buy') as buy_days,
    get_day(maxIf(ts, behavior = 'buy')) as last_buy_day,
    minIf(ts, behavior = 'pv') as first_view,
    maxIf(ts, behavior = 'buy') as last_buy,
    groupArrayIf(ts, behavior in ('cart', 'fav')) as interest_times
from kept_events
group by user_id;

-- One row per user.
create view users as
with recency as (
    select
        last_buy_day,
        toNullable(compute_score(sum(count()) over (order by last_buy_day), count(), sum(count()) over ())) as r_score
    from histories
    where buy > 0
    group by last_buy_day
),

frequency as (
    select
        buy,
        toNullable(compute_score(sum(count()) over (order by buy), count(), sum(count()) over ())) as f_score
    from histories
    where buy > 0
    group by buy
)

select
    histories.user_id as user_id,
    histories.pv as pv,
    histories.cart as cart,
    histories.fav as fav,
    histories.buy as buy,
    histories.first_ts as first_ts,
    histories.last_ts as last_ts,
    length(histories.days) as active_days,
    recency.r_score as r_score,
    frequency.f_score as f_score,
    get_segment(histories.buy, recency.r_score, frequency.f_score) as segment
from histories
left join recency on histories.last_buy_day = recency.last_buy_day
left join frequency on histories.buy = frequency.buy;

insert into function file('users.csv', CustomSeparatedWithNames)
select * from users;

insert into function file('segments.csv', CSVWithNames)
select
    segment,
    count() as users,
    round_ratio(sum(pv + cart + fav + buy), count(), 2) as avg_events,
    round_ratio(sum(buy), count(), 2) as avg_buys
from users
group by segment
order by segment;

insert into function file('categories.csv', CSVWithNames)
select
    category_id,
    countIf(behavior = 'pv') as pv,
    countIf(behavior = 'cart') as cart,
    countIf(behavior = 'fav') as fav,
    countIf(behavior = 'buy') as buy,
    round_ratio(buy, pv, 6) as conversion
from kept_events
group by category_id
order by buy desc, pv desc, toString(category_id) asc;
