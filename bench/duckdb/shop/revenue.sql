-- Writes the tables by product, category and dimension, and revenue.

-- One row per product, which has one category in this export.
create table products as
select
    product_id as item_id,
    any_value(category) as category_id,
    count(*) filter (event = 'view_item') as pv,
    count(*) filter (event = 'add_to_cart') as cart,
    count(*) filter (event = 'add_to_wishlist') as fav,
    count(*) filter (event = 'purchase') as buy,
    sum(net_quantity) as quantity,
    sum(revenue) as revenue
from events
where product_id is not null
group by product_id;

copy products (item_id, pv, cart, fav, buy, quantity, revenue) to 'products.csv';

copy (
    select
        category_id,
        sum(pv) as pv,
        sum(cart) as cart,
        sum(fav) as fav,
        sum(buy) as buy,
        round_ratio(sum(buy), sum(pv), 1000000)::decimal(18, 6) as conversion
    from products
    group by category_id
    order by buy desc, pv desc, category_id asc
) to 'categories.csv';

copy (
    select
        day,
        category as category_id,
        sum(net_quantity) as quantity,
        sum(revenue) as revenue
    from events
    where event in ('purchase', 'refund')
    group by all
    order by all
) to 'category_revenue.csv';

copy (
    with amounts as (
        select
            day,
            sum(greatest(revenue, 0)) as gross,
            sum(greatest(-revenue, 0)) as refunds
        from events
        where event in ('purchase', 'refund')
        group by day
    )

    select
        amounts.day,
        count(orders.day) as orders,
        amounts.gross,
        amounts.refunds,
        amounts.gross - amounts.refunds as revenue,
        round_ratio((100 * amounts.gross)::bigint, 100 * count(orders.day), 100)::decimal(18, 2) as average_order_value,
        '0.00' as unattributed
    from amounts
    left join orders on amounts.day = orders.day
    group by amounts.day, amounts.gross, amounts.refunds
    order by amounts.day
) to 'revenue.csv';

copy (
    select
        day,
        if(grouping(country) = 0, 'country', 'device') as dimension,
        coalesce(country, device, '(none)') as value,
        count(*) as events,
        count(distinct user_key) as users,
        sum(revenue) as revenue
    from events
    group by grouping sets ((day, country), (day, device))
    order by day, dimension, value
) to 'breakdowns.csv';
