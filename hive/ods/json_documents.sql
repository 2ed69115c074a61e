-- One row per data line of JSON lines, as the member `r` of `document`. Hive's parser ignores what follows a value, so
-- the member after `r` shows that the line is exactly one value. Hive also accepts control characters and any escape.
select
    file_number,
    document,
    malformed,
    line rlike '[\\x00-\\x08\\x0b-\\x1f\\uFFFD\\uFEFF]|\\t[^\\t]|(?<!\\\\)(?:\\\\{2})*+\\\\[^"/bfnrtu]'
    -- An escaped letter could hide a key from the patterns below, and half of a surrogate pair is not text.
    or line rlike '(?i)\\\\u(?:00(?:3[0-9]|[4-7].)|d[89ab]..(?!\\\\ud[c-f])|(?<!\\\\ud[89ab]..\\\\u)d[c-f])'
    -- As a double, such a number would round differently.
    or line rlike '[.][0-9]{4}49{8}'
    or if(malformed, line rlike 'NaN|[}]\\s*[{]', false)
    or line rlike ${unsupported_value_pattern}
    or regexp_replace(lower(regexp_replace(line, ${known_key_pattern}, '')), '[^\\p{L}\\p{N}":]+', '')
    rlike ${key_variant_pattern}
    or coalesce(${variant_values}) is not null as is_unsupported
from (
    select
        file_number,
        line,
        document,
        line not rlike '\\A[ \\t]*[{]' or get_json_object(document, '$.is_complete') is null as malformed
    from (
        select
            file_number,
            line,
            concat('{"r":', line, ',"is_complete":true}') as document
        from ${table}
        where line not rlike '\\A[ \\t]*\\z'
    ) as data_lines
) as documents
