-- Parses records of one line each. An unsupported row goes to the partition with the negated number of its file.
insert into table new_parsed_rows partition (file_number)
select
    lower(name) as event_name,
    false as is_blank,
    coalesce(malformed, false) as is_malformed,
    has_invalid_number,
    parse_id(anonymous) as anonymous_id,
    parse_id(`user`) as account_id,
    item_id,
    category_id,
    if(micros < 0, null, micros div 1000000) as ts,
    micros,
    has_seconds,
    parse_id(event_id) as event_id,
    parse_id(`order`) as order_id,
    cast(coalesce(amount, line_amount) as decimal(22, 4)) as amount,
    array(named_struct(
        'line_index', 0, 'item_id', item_id, 'category_id', category_id, 'price', price, 'quantity', quantity
    )) as `lines`,
    dimensions,
    record,
    if(is_unsupported, -file_number, file_number) as file_number
from (${input}) as parsed_lines;
