-- One row per data row of the files that Hive reads itself, with the columns of create_converted.sql. Each parameter is
-- a field's text in a row of `input`. A row is unsupported if it spells a time or a number in a way not read here.
select
    file_number,
    '' as record_id,
    malformed,
    `user`,
    anonymous,
    name,
    case
        when is_unix_time then parse_unix_time(time_text)
        when is_iso_time then 1000000 * parse_iso_seconds(substr(time_text, 1, 10), full_clock, zone)
            + cast(substr(full_clock, 10, 6) as int)
    end as micros,
    not is_iso_time or length(clock) >= 8 as has_seconds,
    event_id,
    `order`,
    currency,
    amount,
    array(named_struct('item', item, 'category', category, 'price', price, 'quantity', quantity)) as `lines`,
    dimensions,
    is_unsupported or not malformed and (
        if(is_unix_time or is_iso_time, false, time_text rlike '[0-9]')
        or concat_ws('\n', amount, price, quantity)
        not rlike '\\A(?:(?:-?[0-9]++(?:[.][0-9]++)?|[^0-9\\n]*+)(?:\\n|\\z)){3}\\z'
    ) as is_unsupported
from (
    select
        clocked.*,
        concat(clock, substr('00:00:00.000000', length(clock) + 1)) as full_clock,
        trim(substr(time_text, 12 + length(clock))) as zone
    from (
        select
            fields.*,
            time_text rlike '\\A[0-9]{1,19}(?:[.][0-9]+)?\\z' as is_unix_time,
            is_iso_time(time_text) as is_iso_time,
            regexp_extract(time_text, '\\A.{11}([0-9:.]*)', 1) as clock
        from (
            select
                file_number,
                malformed,
                is_unsupported,
                ${user} as `user`,
                ${anonymous} as anonymous,
                ${behavior} as name,
                concat(${date_prefix}, ${time}) as time_text,
                ${eventId} as event_id,
                ${order} as `order`,
                ${currency} as currency,
                ${amount} as amount,
                ${item} as item,
                ${category} as category,
                ${price} as price,
                ${quantity} as quantity,
                array(${dimensions}) as dimensions
            from (${input}) as data_rows
        ) as fields
    ) as clocked
) as timed
