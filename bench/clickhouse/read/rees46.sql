create view source_rows as
select
    user_id,
    product_id as item_id,
    category_id,
    cast(toInt8(event_type), 'Enum8(''pv'', ''cart'', ''fav'', ''buy'')') as behavior,
    toUInt32(toDateTime(substring(event_time, 1, 19), 'UTC')) as ts
from file('${input}', CSVWithNames, '
    event_time String, event_type Enum8(''view'' = 1, ''cart'' = 2, ''purchase'' = 4),
    product_id UInt32, category_id UInt64, user_id UInt32
');
