-- One row per converted record. Its part file's name and its offset there identify it.
select
    converted.*,
    file_index + 1 as file_number,
    concat(block__offset__inside__file, substring_index(input__file__name, '/', -1)) as record_id,
    false as is_unsupported
from ${table} as converted
