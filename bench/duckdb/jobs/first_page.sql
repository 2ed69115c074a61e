copy (
    with first_views as (
        select
            anonymous_id as device,
            min({ 'time': "timestamp", 'url': page_url }) as first_view
        from events
        group by anonymous_id
    )

    select
        device,
        unnest(first_view)
    from first_views
) to 'OUTPUT' (format csv);
