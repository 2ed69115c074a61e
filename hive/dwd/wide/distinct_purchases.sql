-- Duplicate rule 2: purchases with the same order id, item and amount, at any time.
select *
from (
    select
        distinct_events.*,
        row_number() over (
            partition by user_id, behavior, order_id, item_id, amount
            order by ${copy_order}
        ) as purchase_copy_number
    from (${input}) as distinct_events
) as ranked_purchases
where purchase_copy_number = 1 or behavior != 'buy' or order_id is null
