-- Writes daily_events, active_users and daily_sessions.
insert into function file('daily_events.csv', CSVWithNames)
select
    day,
    event,
    count() as events,
    uniqExact(user_key) as users
from events
group by day, event
order by day, event;

-- Each active day adds its user to the windows that end on it and on later days, until the user's next active day.
insert into function file('active_users.csv', CSVWithNames)
with gaps as (
    select
        day as active_day,
        least(next_day - day, 30) as covered_days,
        count() as users,
        countIf(day_number = 1) as new_users
    from histories
    array join days as day, arrayShiftLeft(days, 1, toDate('2149-01-01')) as next_day, arrayEnumerate(days) as day_number
    group by active_day, covered_days
)

select
    active_day + age as day,
    sumIf(users, age = 0) as dau,
    sumIf(users, age < 7) as wau,
    sum(users) as mau,
    sumIf(new_users, age = 0) as new_users
from gaps
array join range(covered_days) as age
group by day
having dau > 0
order by day;

insert into function file('daily_sessions.csv', CSVWithNames)
with timelines as (
    select arraySort(groupArray((time_ms, day, event = 'purchase'))) as timeline
    from events
    group by user_key
)

select
    session[1].2 as day,
    count() as sessions,
    countIf(length(session) = 1) as bounces,
    countIf(has(session.3, 1)) as converted,
    sum(intDiv(session[-1].1 - session[1].1, 1000)) as total_seconds
from timelines
array join arraySplit((_, gap_ms) -> gap_ms > 1800000, timeline, arrayDifference(timeline.1)) as session
group by day
order by day;
