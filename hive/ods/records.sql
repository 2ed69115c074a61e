-- Every row of the files that are not plain five-column files, with all of its mapped fields.
select
    record.malformed,
    record.`user`,
    record.anonymous,
    record.name,
    record.micros,
    record.has_seconds,
    record.event_id,
    record.`order`,
    record.currency,
    record.amount,
    record.`lines`,
    record.dimensions,
    file_number
from ${run_schema}.parsed_rows
