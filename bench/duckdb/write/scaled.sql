-- A synthetic log in time order, with the given numbers of rows, users, days, products and files. Ids are uniform.
copy (
    select
        hash(range, 'user') % getvariable('users')::integer as user_id,
        hash(range, 'item') % getvariable('products')::integer as item_id,
        item_id % 100 as category_id,
        case hash(range, 'behavior') % 20 when 0 then 'buy' when 1 then 'cart' else 'pv' end as behavior,
        1420070400 + range * getvariable('days')::bigint * 86400 // getvariable('rows')::bigint as ts,
        1 + item_id % 500 as price,
        range * getvariable('files')::bigint // getvariable('rows')::bigint as part
    from range(getvariable('rows')::bigint)
) to 'OUTPUT' (format csv, header true, partition_by (part));
