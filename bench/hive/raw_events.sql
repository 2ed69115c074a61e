-- One row per line of a synthetic log, which is trusted to be well formed.
create temporary external table raw_events (
    user_id string,
    item_id string,
    category_id string,
    behavior string,
    ts bigint
)
row format delimited fields terminated by ','
location ${directory};
