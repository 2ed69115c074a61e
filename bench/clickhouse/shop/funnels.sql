-- Writes funnels. `windowFunnel` gives no durations, so each user's sorted events are scanned as arrays.

-- For each event with `is_step`, the latest of the chain starts so far. Zero stands for no chain.
create function extend_chains as (start_times, is_step) ->
    arrayMap((start_ms, keeps) -> start_ms * keeps, arrayFill(start_ms -> start_ms > 0, start_times), is_step);

-- The duration of the shortest chain, which is over any limit where there is none.
create function get_duration as (times, start_times) ->
    arrayMin(arrayMap((time_ms, start_ms) -> time_ms - start_ms, times, start_times));

create function match_events as (names, step) -> arrayMap(name -> has(step, name), names);

-- One row per user with a view, with the duration of the shortest chain to each step.
create table checkout_durations as
with
    arraySort(groupArray((time_ms, funnel_step))) as timeline,
    timeline.1 as times,
    extend_chains(times, match_events(timeline.2, [1])) as views,
    extend_chains(views, match_events(timeline.2, [2])) as carts,
    extend_chains(carts, match_events(timeline.2, [3])) as checkouts,
    extend_chains(checkouts, match_events(timeline.2, [4])) as orders

select
    argMinIf(device, (time_ms, device), funnel_step = 1) as breakdown,
    [0, get_duration(times, carts), get_duration(times, checkouts), get_duration(times, orders)] as durations
from (
    select
        *,
        multiIf(event = 'view_item', 1, event = 'add_to_cart', 2, event = 'begin_checkout', 3, 4) as funnel_step
    from events
    where event in ('view_item', 'add_to_cart', 'begin_checkout', 'purchase')
)
group by user_key
having countIf(funnel_step = 1) > 0;

-- The same for the funnel with sameItem. Only items with a second step need their events sorted.
create table product_durations as
with item_durations as (
    with
        arraySort(groupArray((time_ms, funnel_step))) as timeline,
        timeline.1 as times,
        extend_chains(times, match_events(timeline.2, [1])) as views,
        extend_chains(views, match_events(timeline.2, [2])) as interests,
        extend_chains(interests, match_events(timeline.2, [3])) as orders

    select
        user_key,
        toNullable(get_duration(times, interests)) as interest_ms,
        toNullable(get_duration(times, orders)) as order_ms
    from (
        select
            *,
            multiIf(event = 'view_item', 1, event = 'purchase', 3, 2) as funnel_step
        from events
        where
            event in ('view_item', 'add_to_cart', 'add_to_wishlist', 'purchase')
            and (user_key, product_id) in (
                select user_key, product_id from events where event in ('add_to_cart', 'add_to_wishlist')
            )
    )
    group by user_key, product_id
)

select [0, min(interest_ms), min(order_ms)] as durations
from histories
left join item_durations on histories.user_key = item_durations.user_key
where histories.pv > 0
group by histories.user_key;

insert into function file('funnels.csv', CSVWithNames)
with steps as (
    select
        'checkout' as funnel,
        arrayJoin(['', breakdown]) as breakdown_value,
        step_index,
        ['view_item', 'add_to_cart', 'begin_checkout', 'purchase'][step_index] as step,
        if(duration_ms <= 86400000, duration_ms, null) as reached_ms
    from checkout_durations
    array join durations as duration_ms, [1, 2, 3, 4] as step_index
    union all
    select
        'product',
        '',
        step_index,
        ['view_item', 'add_to_cart|add_to_wishlist', 'purchase'][step_index],
        if(duration_ms <= 7 * 86400000, duration_ms, null)
    from product_durations
    array join durations as duration_ms, [1, 2, 3] as step_index
)

select
    funnel,
    nullIf(breakdown_value, '') as breakdown,
    step_index,
    step,
    count(reached_ms) as users,
    quantileExactLow(intDiv(reached_ms, 1000)) as median_seconds
from steps
group by funnel, breakdown_value, step_index, step
order by funnel, breakdown_value, step_index;
