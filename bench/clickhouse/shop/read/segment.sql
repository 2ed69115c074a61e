create view source_rows as
select
    messageId as event_id,
    timestamp,
    anonymousId as anonymous_id,
    userId as user_id,
    event,
    properties.product_id as product_id,
    properties.category as category,
    properties.price as price,
    properties.quantity as quantity,
    properties.order_id as order_id,
    context.device.type as device,
    context.location.country as country
from file('${input}', JSONEachRow, '
    messageId UUID, timestamp DateTime64(3, ''UTC''), anonymousId UUID, userId String, event String,
    properties Tuple(product_id String, category String, price Decimal64(2), quantity Int16, order_id String),
    context Tuple(device Tuple(type String), location Tuple(country String))
');
