-- Every input row in five columns. A row of another layout shows its first line, and its time in whole seconds.
select * from ${run_schema}.ods_events
union all
select
    record.`user` as user_id,
    record.`lines`[0].item as item_id,
    record.`lines`[0].category as category_id,
    record.name as behavior,
    cast(floor(record.micros / 1000000) as string) as ts,
    cast(null as string) as surplus,
    file_number
from ${run_schema}.parsed_rows
