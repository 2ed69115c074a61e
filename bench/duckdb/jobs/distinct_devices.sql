copy (
    select
        product_id,
        count(distinct anonymous_id) as devices
    from events
    where product_id is not null
    group by product_id
) to 'OUTPUT' (format csv);
