-- Writes the tables by product, category and dimension, and revenue.

-- One row per product, which has one category in this export.
create table products as
select
    product_id as item_id,
    any(category) as category_id,
    countIf(event = 'view_item') as pv,
    countIf(event = 'add_to_cart') as cart,
    countIf(event = 'add_to_wishlist') as fav,
    countIf(event = 'purchase') as buy,
    sum(net_quantity) as quantity,
    sum(revenue) as revenue
from events
where product_id != ''
group by product_id;

insert into function file('products.csv', CSVWithNames)
select * except (category_id) from products;

insert into function file('categories.csv', CSVWithNames)
select
    *,
    round_ratio(buy, pv, 6) as conversion
from (
    select category_id, sum(pv) as pv, sum(cart) as cart, sum(fav) as fav, sum(buy) as buy
    from products
    group by category_id
)
order by buy desc, pv desc, category_id asc;

insert into function file('category_revenue.csv', CSVWithNames)
select
    day,
    category as category_id,
    sum(net_quantity) as quantity,
    sum(revenue) as revenue
from events
where event in ('purchase', 'refund')
group by day, category
order by day, category;

insert into function file('revenue.csv', CSVWithNames)
with amounts as (
    select
        day,
        sumIf(revenue, revenue > 0) as gross,
        -sumIf(revenue, revenue < 0) as refunds
    from events
    where event in ('purchase', 'refund')
    group by day
),

order_counts as (
    select
        first_day,
        count() as orders
    from (select min(day) as first_day from purchases group by user_key, order_id)
    group by first_day
)

select
    day,
    orders,
    gross,
    refunds,
    gross - refunds as revenue,
    round_ratio(toInt64(100 * gross), 100 * orders, 2) as average_order_value,
    '0.00' as unattributed
from amounts
left join order_counts on amounts.day = order_counts.first_day
order by day;

insert into function file('breakdowns.csv', CSVWithNames)
select
    day,
    if(grouping(country) = 0, 'country', 'device') as dimension,
    coalesce(nullIf(concat(country, device), ''), '(none)') as value,
    count() as events,
    uniqExact(user_key) as users,
    sum(revenue) as revenue
from events
group by grouping sets ((day, country), (day, device))
order by day, dimension, value;
