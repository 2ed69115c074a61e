-- The same columns, with a Parquet file for each month.
copy (
    select
        * replace (
            event_id::varchar as event_id, anonymous_id::varchar as anonymous_id, event::varchar as event,
            timestamp at time zone 'UTC' as timestamp
        ),
        strftime(timestamp, '%Y%m') as month
    from source_rows
) to 'OUTPUT' (format parquet, partition_by (month));
