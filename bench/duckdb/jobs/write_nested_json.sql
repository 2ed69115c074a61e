copy (
    select
        event_id,
        "timestamp",
        event,
        { 'anonymous_id': anonymous_id, 'id': user_id } as visitor,
        {
            'device': { 'type': device },
            'location': { 'country': country },
            'campaign': { 'source': utm_source },
            'page': { 'url': page_url }
        } as context,
        {
            'order_id': order_id,
            'quantity': quantity::integer,
            'product': { 'id': product_id, 'category': category, 'cents': (price::decimal(12, 2) * 100)::integer }
        } as properties
    from events
) to 'OUTPUT' (format json);
