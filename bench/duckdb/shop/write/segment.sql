-- Segment's track calls, with a gzipped file for each day. Merging drops the null members. Event names stay the same.
copy (
    select
        json_merge_patch('{}', to_json({
            'anonymousId': anonymous_id,
            'context': {
                'campaign': { 'source': utm_source },
                'device': { 'type': device },
                'library': { 'name': 'analytics.js', 'version': '4.1.0' },
                'location': { 'country': country },
                'page': { 'url': page_url }
            },
            'event': event,
            'integrations': { 'All': true },
            'messageId': event_id,
            'properties': {
                'order_id': order_id, 'product_id': product_id, 'category': category,
                'price': price, 'quantity': quantity
            },
            'receivedAt': strftime(timestamp + interval 2 second, '%Y-%m-%dT%H:%M:%S.%gZ'),
            'timestamp': strftime(timestamp, '%Y-%m-%dT%H:%M:%S.%gZ'),
            'type': 'track',
            'userId': user_id
        })) as line,
        strftime(timestamp, '%Y%m%d') as day
    from source_rows
) to 'OUTPUT' (format csv, header false, quote '', compression gzip, file_extension 'json.gz', partition_by (day));
