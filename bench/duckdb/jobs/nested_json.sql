copy (
    select
        context.location.country,
        properties.product.category,
        sum(coalesce(properties.product.cents, 0)) as cents
    from read_json(getvariable('input'), format = 'newline_delimited')
    where event = 'view_item'
    group by context.location.country, properties.product.category
) to 'OUTPUT' (format csv);
