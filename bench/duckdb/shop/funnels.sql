-- Writes funnels. A funnel's steps have disjoint event names, so each event needs only the latest start of a chain
-- through the previous step.

-- One row per user with a view, with the duration of the shortest chain to each step.
create table checkout_durations as
with carts as (
    select
        user_key,
        event,
        time_ms,
        device,
        if(event = 'add_to_cart', max(time_ms) filter (event = 'view_item') over by_user, null) as cart_start_ms
    from events
    where event in ('view_item', 'add_to_cart', 'begin_checkout', 'purchase')
    window by_user as (partition by user_key order by time_ms)
),

checkouts as (
    select
        *,
        if(event = 'begin_checkout', max(cart_start_ms) over by_user, null) as checkout_start_ms
    from carts
    window by_user as (partition by user_key order by time_ms)
),

purchases as (
    select
        *,
        if(event = 'purchase', max(checkout_start_ms) over by_user, null) as purchase_start_ms
    from checkouts
    window by_user as (partition by user_key order by time_ms)
)

select
    arg_min(device, (time_ms, device)) filter (event = 'view_item') as breakdown,
    [0, min(time_ms - cart_start_ms), min(time_ms - checkout_start_ms), min(time_ms - purchase_start_ms)] as durations
from purchases
group by user_key
having bool_or(event = 'view_item');

-- The same for the funnel with sameItem.
create table product_durations as
with interests as (
    select
        user_key,
        product_id,
        event,
        time_ms,
        case
            when event in ('add_to_cart', 'add_to_wishlist') then max(time_ms) filter (event = 'view_item') over by_item
        end as interest_start_ms
    from events
    where event in ('view_item', 'add_to_cart', 'add_to_wishlist', 'purchase')
    window by_item as (partition by user_key, product_id order by time_ms)
),

purchases as (
    select
        *,
        if(event = 'purchase', max(interest_start_ms) over by_item, null) as purchase_start_ms
    from interests
    window by_item as (partition by user_key, product_id order by time_ms)
)

select [0, min(time_ms - interest_start_ms), min(time_ms - purchase_start_ms)] as durations
from purchases
group by user_key
having bool_or(event = 'view_item');

copy (
    with steps as (
        select
            'checkout' as funnel,
            ['', breakdown] as breakdowns,
            unnest([1, 2, 3, 4]) as step_index,
            unnest(['view_item', 'add_to_cart', 'begin_checkout', 'purchase']) as step,
            unnest(durations) as duration_ms,
            86400000 as within_ms
        from checkout_durations
        union all
        select
            'product' as funnel,
            [''] as breakdowns,
            unnest([1, 2, 3]) as step_index,
            unnest(['view_item', 'add_to_cart|add_to_wishlist', 'purchase']) as step,
            unnest(durations) as duration_ms,
            7 * 86400000 as within_ms
        from product_durations
    )

    select
        steps.funnel,
        nullif(breakdowns.breakdown, '') as breakdown,
        steps.step_index,
        steps.step,
        count(*) filter (steps.duration_ms <= steps.within_ms) as users,
        quantile_disc(steps.duration_ms // 1000, 0.5) filter (steps.duration_ms <= steps.within_ms) as median_seconds
    from steps, unnest(steps.breakdowns) as breakdowns (breakdown)
    group by all
    order by all nulls first
) to 'funnels.csv';
