-- One row per line of plain five-column files. `if` evaluates a branch only on the rows that take it, so the cheap
-- conditions keep most rows away from the regular expressions and the macros, which are not vectorised.
select
    event_name,
    is_blank,
    is_malformed,
    false as has_invalid_number,
    cast(null as string) as anonymous_id,
    if(has_text_id, parse_id(user_id), if(user_id in (${null_values}), null, user_id)) as account_id,
    if(has_text_id, parse_id(item_id), if(item_id in (${null_values}), null, item_id)) as item_id,
    if(has_text_id, parse_id(category_id), if(category_id in (${null_values}), null, category_id)) as category_id,
    if(cast(ts as string) = ts_text, ts, if(ts_text rlike '^[0-9]{1,10}$', ts, null)) as ts,
    file_number
from (
    select
        file_number,
        user_id,
        item_id,
        category_id,
        ts as ts_text,
        cast(ts as bigint) as ts,
        lower(behavior) as event_name,
        concat(user_id, concat(item_id, category_id)) rlike '[^0-9]' as has_text_id,
        ts is null or surplus is not null as is_malformed,
        if(
            ts >= '0', false, concat_ws('', user_id, item_id, category_id, behavior, ts, surplus) rlike '^[ \\t]*$'
        ) as is_blank
    from ${table}
) as split_rows
