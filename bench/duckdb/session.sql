set preserve_insertion_order = false;

create type behavior as enum('pv', 'cart', 'fav', 'buy');

-- The exact ratio, rounded half up to a multiple of 1 / scale. Null where the divisor is 0.
create macro round_ratio(part, divisor, scale) as (2 * scale * part + divisor) // nullif(2 * divisor, 0) / scale;

-- An RFM score, from the numbers of buyers with at most this value, with exactly this value, and in total.
create macro compute_score(at_or_below, equal, buyers) as (1 + 5 * (2 * at_or_below - equal) // (2 * buyers))::tinyint;

create type event_name as enum(
    'add_to_cart', 'add_to_wishlist', 'begin_checkout', 'login', 'page_view',
    'purchase', 'refund', 'search', 'sign_up', 'view_item'
);
