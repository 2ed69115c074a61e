copy (
    select
        country,
        device,
        count(*) as events
    from events
    where event != 'page_view'
    group by country, device
) to 'OUTPUT' (format csv);
