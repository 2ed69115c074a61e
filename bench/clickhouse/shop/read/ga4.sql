-- The export has no event id, so a hash of the fields that define a duplicate replaces it.
create view source_rows as
select
    cityHash64(user_pseudo_id, event_timestamp, event_name, product_id, order_id) as event_id,
    toDateTime64(fromUnixTimestamp64Micro(event_timestamp, 'UTC'), 3) as timestamp,
    user_pseudo_id as anonymous_id,
    user_id,
    event_name as event,
    items[1].item_id as product_id,
    items[1].item_category as category,
    toDecimal64(round(toDecimal64(items[1].price, 4), 2), 2) as price,
    items[1].quantity as quantity,
    `ecommerce.transaction_id` as order_id,
    `device.category` as device,
    `geo.country` as country
from file('${input}', Parquet, '
    event_timestamp Int64, event_name String, user_id String, user_pseudo_id String,
    items Array(Tuple(item_id String, item_category String, price Float64, quantity Int64)),
    `ecommerce.transaction_id` String, `device.category` String, `geo.country` String
');
