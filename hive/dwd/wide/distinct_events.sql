-- Duplicate rule 1: the same event id and item or, without an event id, the same name, item, time, order and amount.
select *
from (
    select
        identified.*,
        row_number() over (
            partition by
                user_id,
                item_id,
                event_id,
                if(event_id is null, event_name, null),
                if(event_id is null, behavior, null),
                if(event_id is null, micros, null),
                if(event_id is null, has_seconds, null),
                if(event_id is null, order_id, null),
                if(event_id is null, amount, null)
            order by ${copy_order}
        ) as event_copy_number
    from (${input}) as identified
) as ranked_events
where event_copy_number = 1 or (event_id is null and not has_seconds)
