copy (
    select
        devices.segment,
        events.event,
        count(*) as events
    from events
    inner join read_csv(getvariable('devices'), header = true, all_varchar = true) as devices
        on events.anonymous_id = devices.anonymous_id
    group by devices.segment, events.event
) to 'OUTPUT' (format csv);
