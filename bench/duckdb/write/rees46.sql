-- REES46's nine columns, with its text times and 19-digit categories. It has no favourites.
copy (
    select  -- noqa: ST06
        strftime(make_timestamp(ts::bigint * 1000000), '%Y-%m-%d %H:%M:%S UTC') as event_time,
        case behavior when 'pv' then 'view' when 'buy' then 'purchase' else 'cart' end as event_type,
        item_id % getvariable('product_limit')::integer as product_id,
        2053013550000000000 + category_id::bigint * 2003 as category_id,
        ['electronics.smartphone', 'apparel.shoes', 'appliances.kitchen.washer', null][1 + category_id % 4]
            as category_code,
        ['samsung', 'apple', 'xiaomi', 'lg', null][1 + item_id % 5] as brand,
        (item_id % 100000 / 100)::decimal(9, 2) as price,
        500000000 + user_id as user_id,
        md5(concat(user_id, ts // 1800))::uuid as user_session
    from source_rows
    where is_kept(ts)
) to 'OUTPUT' (format csv, header true);
