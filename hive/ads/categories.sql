-- One row per category, counting lines. Decimals round half up exactly, which doubles do not.
with counts as (
    select
        category_id,
        sum(if(behavior = 'pv', 1, 0)) as pv,
        sum(if(behavior = 'cart', 1, 0)) as cart,
        sum(if(behavior = 'fav', 1, 0)) as fav,
        sum(if(behavior = 'buy', 1, 0)) as buy
    from (${lines}) as event_lines
    where category_id is not null
    group by category_id
)

insert overwrite table ads_categories
select
    category_id,
    pv,
    cart,
    fav,
    buy,
    round(cast(buy as decimal(18, 0)) / nullif(pv, 0), 6) as conversion
from counts
order by buy desc, pv desc, category_id asc;
