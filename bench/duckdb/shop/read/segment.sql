create view source_rows as
select  -- noqa: ST06
    messageid as event_id,
    timestamp,
    anonymousid as anonymous_id,
    userid as user_id,
    event,
    unnest(properties),
    context['device']['type'] as device,
    context['location']['country'] as country
from read_json(getvariable('input'), format = 'newline_delimited', columns = {
    'messageId': 'uuid', 'timestamp': 'timestamp', 'anonymousId': 'uuid', 'userId': 'varchar', 'event': 'varchar',
    'properties': 'struct(product_id text, category text, price decimal(9, 2), quantity smallint, order_id text)',
    'context': 'struct(device struct(type text), location struct(country text))'
});
