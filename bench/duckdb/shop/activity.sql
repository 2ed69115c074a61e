-- Writes daily_events, active_users and daily_sessions.
copy (
    select
        day,
        event,
        count(*) as events,
        count(distinct user_key) as users
    from events
    group by day, event
    order by day, event
) to 'daily_events.csv';

-- Each active day adds its user to the windows that end on it and on later days, until the user's next active day.
copy (
    with coverage as (
        select
            day,
            coalesce(lead(day) over by_user - day, 30) as gap_days,
            row_number() over by_user = 1 as is_first
        from user_days
        window by_user as (partition by user_key order by day)
    ),

    gaps as (
        select
            day,
            least(gap_days, 30) as covered_days,
            count(*) as users,
            count(*) filter (is_first) as new_users
        from coverage
        group by all
    ),

    days as (select distinct day from gaps)

    select
        days.day,
        sum(gaps.users) filter (gaps.day = days.day) as dau,
        sum(gaps.users) filter (days.day - gaps.day < 7) as wau,
        sum(gaps.users) as mau,
        sum(gaps.new_users) filter (gaps.day = days.day) as new_users
    from days
    inner join gaps on days.day >= gaps.day and days.day < gaps.day + gaps.covered_days::integer
    group by days.day
    order by days.day
) to 'active_users.csv';

copy (
    with gaps as (
        select
            user_key,
            time_ms,
            day,
            event,
            time_ms - lag(time_ms, 1, 0) over (partition by user_key order by time_ms) as gap_ms
        from events
    ),

    numbered as (
        select
            *,
            count(*) filter (gap_ms > 1800000) over (partition by user_key order by time_ms) as session_index
        from gaps
    ),

    sessions as (
        select
            min(day) as day,
            count(*) = 1 as is_bounce,
            bool_or(event = 'purchase') as is_converted,
            (max(time_ms) - min(time_ms)) // 1000 as duration_seconds
        from numbered
        group by user_key, session_index
    )

    select
        day,
        count(*) as sessions,
        count(*) filter (is_bounce) as bounces,
        count(*) filter (is_converted) as converted,
        sum(duration_seconds) as total_seconds
    from sessions
    group by day
    order by day
) to 'daily_sessions.csv';
