-- Writes daily, hourly, reach, funnel and retention, from the `behavior_events`, `user_days` and `histories` of either
-- kind of input.
copy (
    select
        day,
        count(*) as dau,
        sum(pv) as pv,
        sum(cart) as cart,
        sum(fav) as fav,
        sum(buy) as buy,
        count(last_buy) as buyers
    from user_days
    group by day
    order by day
) to 'daily.csv';

copy (
    select
        hour,
        count_if(behavior = 'pv') as pv,
        count_if(behavior = 'cart') as cart,
        count_if(behavior = 'fav') as fav,
        count_if(behavior = 'buy') as buy
    from behavior_events
    group by hour
    order by hour
) to 'hourly.csv';

copy (
    with reach as (
        select
            unnest(['pv', 'cart', 'fav', 'buy']) as behavior,
            unnest([sum(pv), sum(cart), sum(fav), sum(buy)]) as events,
            unnest([count_if(pv > 0), count_if(cart > 0), count_if(fav > 0), count_if(buy > 0)]) as users,
            count(first_view) as viewers
        from histories
    )

    select
        behavior,
        events,
        users,
        round_ratio(users, viewers, 10000)::decimal(18, 4) as share_of_viewers
    from reach
    order by behavior::behavior
) to 'reach.csv';

copy (
    with interested as (
        select min(events.ts) <= any_value(histories.last_buy) as bought
        from behavior_events as events
        inner join histories on events.user_key = histories.user_key
        where events.behavior in ('cart', 'fav') and events.ts >= histories.first_view
        group by events.user_key
    )

    select
        unnest(['viewed', 'interested', 'bought']) as step,
        unnest([(select count(histories.first_view) from histories), count(*), count(*) filter (bought)]) as users
    from interested
) to 'funnel.csv';

copy (
    select
        histories.first_day as cohort_day,
        user_days.day - cohort_day as day_offset,
        count(*) as users
    from user_days
    inner join histories on user_days.user_key = histories.user_key
    group by all
    order by all
) to 'retention.csv';
