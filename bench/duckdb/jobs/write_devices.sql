-- One row for each of a tenth as many devices as there are events, or for every device if there are fewer.
set variable device_count = (select count(*) // 10 from events);

copy (
    select
        anonymous_id,
        'segment_' || (hash(anonymous_id) % 20) as segment
    from events
    group by anonymous_id
    order by anonymous_id
    limit getvariable('device_count')
) to 'OUTPUT' (format csv);
