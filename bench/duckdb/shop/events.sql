-- Resolves identities and removes duplicates, with the settings of the export's millrace.yaml. Nothing is validated.

-- One row per data row.
create table export_rows as
select
    event_id,
    anonymous_id,
    user_id,
    event::event_name as event,
    product_id,
    category,
    order_id,
    device,
    country,
    epoch_ms(timestamp) as time_ms,
    case event when 'purchase' then quantity when 'refund' then -quantity else 0 end as net_quantity,
    coalesce(net_quantity * price, 0)::decimal(18, 2) as revenue
from source_rows;

-- One row per distinct pair of ids. Later steps group by the integer `user_key`.
create table identities as
with id_pairs as (
    select
        anonymous_id,
        user_id,
        min(time_ms) as first_ms
    from export_rows
    group by anonymous_id, user_id
),

resolved as (
    select
        anonymous_id,
        user_id,
        coalesce(
            user_id,
            first_value(user_id) over (partition by anonymous_id order by user_id is null, first_ms, user_id),
            'anon:' || anonymous_id
        ) as resolved_id
    from id_pairs
)

select
    anonymous_id,
    user_id,
    resolved_id,
    dense_rank() over (order by resolved_id)::integer as user_key
from resolved;

-- One row per UTC hour. Converting each hour once is faster than converting each row.
create table local_hours as
select
    utc_hour,
    timezone('Europe/Berlin', to_timestamp(3600 * utc_hour)) as local_time,
    local_time::date as day,
    hour(local_time)::tinyint as hour
from (select distinct time_ms // 3600000 as utc_hour from export_rows);

-- One row per kept event. Rows with one event id are identical in this export.
create table events as
select distinct on (export_rows.event_id)
    identities.user_key,
    export_rows.event,
    export_rows.time_ms,
    export_rows.product_id,
    export_rows.category,
    export_rows.order_id,
    export_rows.device,
    export_rows.country,
    export_rows.net_quantity,
    export_rows.revenue,
    local_hours.day,
    local_hours.hour
from export_rows
inner join identities
    on
        export_rows.anonymous_id = identities.anonymous_id
        and export_rows.user_id is not distinct from identities.user_id
inner join local_hours on export_rows.time_ms // 3600000 = local_hours.utc_hour;

drop table export_rows;

-- Removes reloaded purchases.
delete from events
where rowid in (
    select purchases.rowid
    from events as purchases
    where purchases.event = 'purchase'
    qualify row_number() over (
        partition by purchases.user_key, purchases.order_id, purchases.product_id, purchases.revenue
        order by purchases.time_ms
    ) > 1
);
