-- Writes cohorts.
create view cohort_days as
select
    histories.first_day,
    user_days.user_key,
    user_days.day,
    user_days.revenue
from user_days
inner join histories on user_days.user_key = histories.user_key;

copy (
    select
        'month' as period,
        date_trunc('month', first_day)::date as cohort_start,
        date_diff('month', first_day, day) as period_offset,
        count(distinct user_key) as users,
        sum(revenue) as revenue
    from cohort_days
    group by all
    union all
    select
        'week' as period,
        date_trunc('week', first_day)::date as cohort_start,
        (day - date_trunc('week', first_day)::date) // 7 as period_offset,
        count(distinct user_key) as users,
        sum(revenue) as revenue
    from cohort_days
    group by all
    order by all
) to 'cohorts.csv';
