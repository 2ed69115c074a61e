-- The sessions of a five-column log, without duplicates and rows outside Taobao's nine days.
set preserve_insertion_order = false;

copy (
    with events as (
        select distinct
            user_id,
            item_id,
            behavior,
            ts
        from
            read_csv(getvariable('input'), header = false, auto_detect = false, columns = {
                'user_id': 'integer',
                'item_id': 'integer',
                'category_id': 'integer',
                'behavior': 'varchar',
                'ts': 'integer'
            })
        where ts >= 1511539200 and ts < 1512316800
    ),

    gaps as (
        select
            user_id,
            ts,
            ts - lag(ts) over (partition by user_id order by ts) as gap
        from events
    ),

    numbered as (
        select
            user_id,
            ts,
            count(*) filter (gap > 1800) over (partition by user_id order by ts) as session_number
        from gaps
    )

    select
        user_id as "user",
        min(ts) as first_ts,
        max(ts) as last_ts,
        count(*) as events
    from numbered
    group by user_id, session_number
) to 'OUTPUT' (format csv);
