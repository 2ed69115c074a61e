-- The parsed rows of a run that has plain five-column files too, whose rows lack the last columns.
select
    event_name,
    is_blank,
    is_malformed,
    has_invalid_number,
    anonymous_id,
    account_id,
    item_id,
    category_id,
    ts,
    coalesce(micros, ts * 1000000) as micros,
    coalesce(has_seconds, true) as has_seconds,
    event_id,
    order_id,
    amount,
    coalesce(`lines`, array(named_struct(
        'line_index', 0, 'item_id', item_id, 'category_id', category_id,
        'price', cast(null as decimal(16, 4)), 'quantity', cast(null as decimal(16, 4))
    ))) as `lines`,
    coalesce(dimensions, array('')) as dimensions
from (${input}) as unpadded_rows
