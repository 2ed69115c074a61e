-- Parses records of any number of lines. Hive has no function that maps an array, so `input` has a row per line.
insert into table new_parsed_rows partition (file_number)
select
    lower(name) as event_name,
    false as is_blank,
    coalesce(malformed, false) as is_malformed,
    max(has_invalid_number) or coalesce(abs(sum(line_amount)) >= 900000000000, false) as has_invalid_number,
    parse_id(anonymous) as anonymous_id,
    parse_id(`user`) as account_id,
    max(if(line_index = 0, item_id, null)) as item_id,
    max(if(line_index = 0, category_id, null)) as category_id,
    if(micros < 0, null, micros div 1000000) as ts,
    micros,
    has_seconds,
    parse_id(event_id) as event_id,
    parse_id(`order`) as order_id,
    cast(coalesce(max(amount), sum(line_amount)) as decimal(22, 4)) as amount,
    sort_array(collect_list(named_struct(
        'line_index', line_index, 'item_id', item_id, 'category_id', category_id, 'price', price, 'quantity', quantity
    ))) as `lines`,
    dimensions,
    max(record) as record,
    file_number
from (${input}) as parsed_lines
group by
    file_number, record_id, malformed, `user`, anonymous, name, micros, has_seconds, event_id, `order`, dimensions;
