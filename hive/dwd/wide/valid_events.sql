-- One row per valid row, before identity resolution and de-duplication.
select
    account_id,
    anonymous_id,
    event_name,
    if(behavior = 'buy' and amount < 0, 'refund', behavior) as behavior,
    ts,
    micros,
    has_seconds,
    local_hours,
    event_id,
    order_id,
    if(behavior in ('buy', 'refund'), abs(amount), null) as amount,
    item_id,
    category_id,
    `lines`,
    if(size(dimensions) > 0, dimensions, null) as dimensions
from (${input}) as classified
where status = 'valid'
