-- The nine days, stretched over the 365 of 2025, with a directory for each.
copy (
    select
        * replace (1735689600 + (ts - 1511539200)::bigint * 365 // 9 as ts),
        date '2025-01-01' + ((ts - 1511539200)::bigint * 365 // 9 // 86400)::integer as day
    from source_rows
    where is_kept(ts)
) to 'OUTPUT' (format csv, header false, partition_by (day));
