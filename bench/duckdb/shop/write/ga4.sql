-- GA4's BigQuery export, with a Parquet file for each day. Each line of an order stays an event of its own.
copy (
    select  -- noqa: ST06
        strftime(timestamp, '%Y%m%d') as event_date,
        epoch_us(timestamp) as event_timestamp,
        event::varchar as event_name,
        [
            { 'key': 'page_location', 'value': { 'string_value': page_url, 'int_value': null::bigint } },
            { 'key': 'ga_session_id', 'value': { 'string_value': null, 'int_value': epoch_ms(timestamp) // 1800000 } },
            { 'key': 'currency', 'value': { 'string_value': 'EUR', 'int_value': null } }
        ] as event_params,
        user_id,
        anonymous_id::varchar as user_pseudo_id,
        { 'category': device, 'language': 'en' } as device,
        { 'continent': 'Europe', 'country': country } as geo,
        { 'medium': 'referral', 'source': utm_source } as traffic_source,
        {
            'transaction_id': order_id,
            'purchase_revenue': if(event = 'purchase', price * quantity, null)::double,
            'refund_value': if(event = 'refund', price * quantity, null)::double
        } as ecommerce,
        if(product_id is null, [], [{
            'item_id': product_id, 'item_category': category, 'price': price::double, 'quantity': quantity::bigint
        }]) as items,
        event_date as day
    from source_rows
) to 'OUTPUT' (format parquet, partition_by (day));
