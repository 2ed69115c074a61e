-- The seconds by which the run's time zone is ahead of UTC at the instant `ts`.
create temporary macro get_utc_offset(ts bigint)
cast(to_epoch_milli(from_utc_timestamp(cast(ts as timestamp), ${timezone})) / 1000 as bigint) - ts;

-- Null where `cell` is empty or one of the `nullValues`.
create temporary macro parse_nullable(cell string)
if(lower(cell) in (${null_values}), null, cell);

-- Reads ="x" as x, and 1001.0 as 1001.
create temporary macro parse_id(cell string)
parse_nullable(
    if(
        cell like '%0' or cell like '=%',
        regexp_replace(regexp_replace(cell, '\\A=\\x22([^\\x22]*)\\x22\\z', '$1'), '\\A([0-9]+)[.]0+\\z', '$1'),
        cell
    )
);

-- Rounds to 4 decimals, half away from zero. Null where `number` is 9e11 or more in size.
create temporary macro round_money(number decimal(38, 12))
if(abs(round(number, 4)) < 900000000000, cast(number as decimal(16, 4)), null);

-- Null where `cell` is null, unreadable or too large. Digits past the fifth decimal cannot change the rounding.
create temporary macro parse_number(cell string)
round_money(cast(regexp_extract(cell, '\\A(-?[0-9]+(?:[.][0-9]{1,5}|\\z))[0-9]*\\z', 1) as decimal(38, 12)));
