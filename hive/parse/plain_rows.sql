-- Stores the parsed rows of plain five-column files.
insert into table
    new_parsed_rows partition (file_number) (
        event_name, is_blank, is_malformed, has_invalid_number, anonymous_id, account_id, item_id, category_id, ts,
        file_number
    )
select * from (${input}) as plain_fields;
