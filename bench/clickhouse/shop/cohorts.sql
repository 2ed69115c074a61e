-- Writes cohorts.
insert into function file('cohorts.csv', CSVWithNames)
with periods as (
    select
        days[1] as first_day,
        arrayDistinct(arrayMap(day -> toStartOfMonth(day), days)) as months,
        arrayDistinct(arrayMap(day -> toMonday(day), days)) as weeks
    from histories
),

transactions as (
    select
        histories.days[1] as first_day,
        events.day as day,
        events.revenue as revenue
    from histories
    inner join events on histories.user_key = events.user_key
    where events.event in ('purchase', 'refund')
),

contributions as (
    select 'month' as period, first_day, arrayJoin(months) as day, 1 as users, toDecimal128(0, 2) as revenue
    from periods
    union all
    select 'week', first_day, arrayJoin(weeks), 1, 0
    from periods
    union all
    select arrayJoin(['month', 'week']), first_day, day, 0, revenue
    from transactions
)

select
    period,
    if(period = 'month', toStartOfMonth(first_day), toMonday(first_day)) as cohort_start,
    if(period = 'month', dateDiff('month', first_day, day), intDiv(day - toMonday(first_day), 7)) as period_offset,
    sum(users) as users,
    sum(revenue) as revenue
from contributions
group by period, cohort_start, period_offset
order by period, cohort_start, period_offset;
