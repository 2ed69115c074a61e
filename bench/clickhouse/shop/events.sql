-- Resolves identities and removes duplicates, with the settings of the export's millrace.yaml. Empty text is null.

-- One row per data row.
create table export_rows as
select
    event_id,
    anonymous_id,
    user_id,
    cast(event, 'Enum8(
        ''add_to_cart'', ''add_to_wishlist'', ''begin_checkout'', ''login'', ''page_view'',
        ''purchase'', ''refund'', ''search'', ''sign_up'', ''view_item''
    )') as event,
    toLowCardinality(product_id) as product_id,
    toLowCardinality(category) as category,
    order_id,
    toLowCardinality(device) as device,
    toLowCardinality(country) as country,
    toUnixTimestamp64Milli(timestamp) as time_ms,
    toInt16(multiIf(event = 'purchase', quantity, event = 'refund', -quantity, 0)) as net_quantity,
    toDecimal64(price * net_quantity, 2) as revenue
from source_rows;

-- One row per device. Later steps group by the 64-bit hash of a user's id.
create table devices as
select
    anonymous_id,
    if(
        countIf(user_id != '') > 0,
        argMinIf(user_id, (time_ms, user_id), user_id != ''),
        concat('anon:', toString(anonymous_id))
    ) as resolved_id,
    cityHash64(resolved_id) as user_key
from export_rows
group by anonymous_id;

-- One row per user.
create table user_ids as
select distinct
    user_key,
    resolved_id as user_id
from devices
union distinct
select distinct
    cityHash64(user_id) as user_key,
    user_id
from export_rows
where user_id != '';

-- One row per event id. Rows with one event id are identical in this export.
create table distinct_events as
select
    if(user_id = '', devices.user_key, cityHash64(user_id)) as user_key,
    event,
    time_ms,
    product_id,
    category,
    order_id,
    device,
    country,
    net_quantity,
    revenue,
    toDate(toDateTime(intDiv(time_ms, 1000), 'Europe/Berlin')) as day,
    toHour(toDateTime(intDiv(time_ms, 1000), 'Europe/Berlin')) as hour
from (select distinct on (event_id) * from export_rows) as distinct_rows
any left join devices on distinct_rows.anonymous_id = devices.anonymous_id;

drop table export_rows;

-- One row per purchase that is not a reload.
create table purchases as
select *
from distinct_events
where event = 'purchase'
order by time_ms
limit 1 by user_key, order_id, product_id, revenue;

-- One row per kept event.
create view events as
select * from distinct_events
where event != 'purchase'
union all
select * from purchases;
