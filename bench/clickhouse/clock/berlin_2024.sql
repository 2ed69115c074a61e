-- The year's two clock changes as constants.
create function local_seconds as (ts) -> ts + if(ts >= 1711846800 and ts < 1729990800, 7200, 3600);

create function is_kept as (ts) -> true;
