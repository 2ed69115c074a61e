-- The macros by which Hive reads the cells and times of text files.
create temporary macro trim_cell(cell string)
coalesce(trim(both ' \t' from cell), '');

create temporary macro count_whole_digits(text string)
instr(concat(text, '.'), '.') - 1;

-- Microseconds. Beyond 11 digits, each three are a finer unit. Second 0 stands for a missing time.
create temporary macro parse_unix_time(text string)
if(
    text rlike '\\A0+(?:[.]|\\z)',
    null,
    cast(rpad(
        replace(text, '.', ''),
        6 + if(count_whole_digits(text) <= 11, count_whole_digits(text), 9 + count_whole_digits(text) % 3),
        '0'
    ) as bigint)
);

-- A date that exists, and then as much as is there of the hour, minute, second, fraction and offset.
create temporary macro is_iso_time(text string)
if(
    text rlike concat(
        '\\A(?:19[7-9][0-9]|2[0-9]{3})-[0-9]{2}-[0-9]{2}',
        '(?:[T ](?:[01][0-9]|2[0-3])(?::[0-5][0-9](?::[0-5][0-9](?:[.][0-9]+)?)?)?',
        '(?: ?(?:Z|UTC|GMT|[-+](?:[01][0-9]|2[0-3])(?::?[0-5][0-9])?))?)?\\z'
    ),
    coalesce(cast(cast(substr(text, 1, 10) as date) as string) = substr(text, 1, 10), false),
    false
);

-- The seconds of hh:mm:ss.
create temporary macro parse_clock(clock string)
3600 * cast(substr(clock, 1, 2) as int) + 60 * cast(substr(clock, 4, 2) as int) + cast(substr(clock, 7, 2) as int);

create temporary macro get_wall_seconds(date_text string, clock string)
86400 * cast(datediff(cast(date_text as date), date '1970-01-01') as bigint) + parse_clock(clock);

-- Unix seconds. Without a zone, a repeated time is the earlier instant, and a skipped one moves forward.
create temporary macro parse_iso_seconds(date_text string, clock string, zone string)
case
    when zone in ('Z', 'UTC', 'GMT') then get_wall_seconds(date_text, clock)
    when zone = '' then cast(
        to_epoch_milli(to_utc_timestamp(cast(get_wall_seconds(date_text, clock) as timestamp), ${input_timezone}))
        / 1000 as bigint
    )
    else get_wall_seconds(date_text, clock) - if(zone like '-%', -1, 1) * (
        3600 * cast(substr(zone, 2, 2) as int) + if(length(zone) > 3, 60 * cast(substr(zone, -2) as int), 0)
    )
end;
