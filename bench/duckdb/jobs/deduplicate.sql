copy (
    select
        event_id,
        min("timestamp") as "time"
    from events
    group by event_id
) to 'OUTPUT' (format csv);
