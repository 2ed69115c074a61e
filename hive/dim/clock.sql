-- One row per UTC day that can hold a valid time, with the zone's offset before and after that day's clock change.
-- A time zone conversion takes Hive microseconds, so it converts only these rows, and each event looks up its offset.
with utc_days as (
    select cast(${first_utc_day} + days.pos as bigint) * 86400 as midnight
    from
        (select cast(${started_at} / 86400 as int) - ${first_utc_day} + 1 as last_index) as calendar
            lateral view posexplode(split(space(last_index), ' ')) days as pos, unused
),

offsets as (
    select
        midnight,
        get_utc_offset(midnight) as offset_before,
        get_utc_offset(midnight + 86400) as offset_after
    from utc_days
)

-- Clocks change on whole minutes, and only a day with a change is searched.
insert overwrite table dim_clock
select
    floor(midnight / 86400) as utc_day,
    offset_before,
    min(midnight + 60 * minutes.pos) as change_ts,
    offset_after
from
    offsets
        lateral view posexplode(split(space(if(offset_before = offset_after, 0, 1440)), ' ')) minutes as pos, unused
where get_utc_offset(midnight + 60 * minutes.pos) = offset_after
group by midnight, offset_before, offset_after;
