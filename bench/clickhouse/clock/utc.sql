create function local_seconds as (ts) -> ts + 0;

create function is_kept as (ts) -> true;
