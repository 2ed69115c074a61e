create view source_rows as
select *
from file('${input}', Parquet, '
    event_id String, timestamp DateTime64(3, ''UTC''), anonymous_id String, user_id String, event String,
    product_id String, category String, price Decimal64(2), quantity Int16, order_id String,
    device String, country String
');
