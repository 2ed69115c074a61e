copy (
    select
        epoch_ms("timestamp"::timestamp) as time_ms,
        product_id,
        round(price::double * 100)::bigint as cents
    from events
    where price is not null
) to 'OUTPUT' (format csv);
