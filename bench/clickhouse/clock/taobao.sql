-- Asia/Shanghai, and Taobao's nine days.
create function local_seconds as (ts) -> ts + 28800;

create function is_kept as (ts) -> ts >= 1511539200 and ts < 1512316800;
