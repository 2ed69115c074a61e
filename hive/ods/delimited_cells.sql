-- One row per data line of delimited files, split into `cells`. Quotes are supported only as RFC 4180 has them, within
-- one line. U+FFFD stands for invalid UTF-8, and U+FEFF is the byte-order mark of a file that was joined to another.
select
    file_number,
    cells,
    size(cells) != ${width} as malformed,
    is_unsupported
from (
    select
        file_number,
        if(
            has_quotes,
            split(
                regexp_replace(
                    replace(regexp_replace(concat(line, ${separator}), ${cell_pattern}, '$1$2\n'), '""', '"'),
                    '\\n\\z',
                    ''
                ),
                '\\n'
            ),
            split(line, ${separator_pattern})
        ) as cells,
        instr(line, '\uFFFD') + instr(line, '\uFEFF') > 0
        or if(has_quotes, instr(line, '\\"') > 0 or line not rlike ${row_pattern}, false) as is_unsupported
    from (
        select
            file_number,
            line,
            ${may_have_quotes} and instr(line, '"') > 0 as has_quotes
        from ${table}
        where line != ${header} and line not rlike ${blank_pattern}
    ) as data_lines
) as split_lines
