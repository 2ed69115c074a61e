-- The export has no event id, so a hash of the fields that define a duplicate replaces it.
create view source_rows as
select  -- noqa: ST06
    make_timestamp(event_timestamp) as timestamp,
    user_pseudo_id as anonymous_id,
    user_id,
    event_name as event,
    items[1]['item_id'] as product_id,
    items[1]['item_category'] as category,
    items[1]['price']::decimal(9, 2) as price,
    items[1]['quantity'] as quantity,
    ecommerce['transaction_id'] as order_id,
    device['category'] as device,
    geo['country'] as country,
    hash(user_pseudo_id, event_timestamp, event_name, product_id, order_id) as event_id
from read_parquet(getvariable('input'));
