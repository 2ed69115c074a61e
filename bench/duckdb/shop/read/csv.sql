create view source_rows as
select *
from read_csv(
    getvariable('input'), header = true, auto_detect = false, quote = '"', escape = '"', columns = {
        'event_id': 'uuid', 'timestamp': 'timestamp', 'anonymous_id': 'uuid', 'user_id': 'varchar',
        'event': 'event_name', 'product_id': 'varchar', 'category': 'varchar', 'price': 'decimal(9, 2)',
        'quantity': 'smallint', 'order_id': 'varchar', 'device': 'varchar', 'country': 'varchar',
        'utm_source': 'varchar', 'page_url': 'varchar'
    }
);
