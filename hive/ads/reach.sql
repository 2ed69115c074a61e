-- One row per behaviour, with or without events. Decimals round half up exactly, which doubles do not.
with users as (
    select
        sum(pv) as pv,
        sum(cart) as cart,
        sum(fav) as fav,
        sum(buy) as buy
    from dws_user_days
    group by user_id
),

totals as (
    select
        coalesce(sum(pv), 0) as pv,
        coalesce(sum(cart), 0) as cart,
        coalesce(sum(fav), 0) as fav,
        coalesce(sum(buy), 0) as buy,
        count(nullif(pv, 0)) as viewers,
        count(nullif(cart, 0)) as cart_users,
        count(nullif(fav, 0)) as fav_users,
        count(nullif(buy, 0)) as buyers
    from users
)

insert overwrite table ads_reach
select
    behavior,
    events,
    users,
    round(cast(users as decimal(18, 0)) / nullif(viewers, 0), 4) as share_of_viewers
from totals
    lateral view stack(
        4, 'pv', pv, viewers, 'cart', cart, cart_users, 'fav', fav, fav_users, 'buy', buy, buyers
    ) reach as behavior, events, users;
