-- Writes daily, hourly, reach, funnel and retention, from the `hours` and `histories` of either kind of input.
insert into function file('daily.csv', CSVWithNames)
with day_users as (
    select
        day,
        count() as dau
    from histories
    array join days as day
    group by day
),

day_buyers as (
    select
        day,
        count() as buyers
    from histories
    array join buy_days as day
    group by day
)

select
    hours.day as day,
    any(day_users.dau) as dau,
    sum(hours.pv) as pv,
    sum(hours.cart) as cart,
    sum(hours.fav) as fav,
    sum(hours.buy) as buy,
    any(day_buyers.buyers) as buyers
from hours
inner join day_users on hours.day = day_users.day
left join day_buyers on hours.day = day_buyers.day
group by hours.day
order by day;

insert into function file('hourly.csv', CSVWithNames)
select
    hour,
    sum(pv) as pv,
    sum(cart) as cart,
    sum(fav) as fav,
    sum(buy) as buy
from hours
group by hour
order by hour;

insert into function file('reach.csv', CSVWithNames)
with reach as (
    select
        [sum(pv), sum(cart), sum(fav), sum(buy)] as event_counts,
        [countIf(pv > 0), countIf(cart > 0), countIf(fav > 0), countIf(buy > 0)] as user_counts
    from histories
)

select
    behavior,
    events,
    users,
    round_ratio(users, user_counts[1], 4) as share_of_viewers
from reach
array join ['pv', 'cart', 'fav', 'buy'] as behavior, event_counts as events, user_counts as users;

insert into function file('funnel.csv', CSVWithNames)
with funnel as (
    select [
        count(),
        countIf(arrayExists(time -> time >= first_view, interest_times)),
        countIf(arrayExists(time -> time between first_view and last_buy, interest_times))
    ] as user_counts
    from histories
    where pv > 0
)

select
    step,
    users
from funnel
array join ['viewed', 'interested', 'bought'] as step, user_counts as users;

insert into function file('retention.csv', CSVWithNames)
select
    cohort_day,
    day - cohort_day as day_offset,
    count() as users
from (select arrayMin(days) as cohort_day, days from histories)
array join days as day
group by cohort_day, day_offset
order by cohort_day, day_offset;
