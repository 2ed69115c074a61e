-- One row per line of each of `input`'s records, with numbers in the run's currency.
select
    converted.*,
    round_money(price * quantity) as line_amount,
    (amount_text is not null and amount is null)
    or (price_text is not null and round_money(price * quantity) is null)
    or quantity is null as has_invalid_number
from (
    select
        cells.*,
        round_money(parse_number(amount_text) * rate) as amount,
        round_money(parse_number(price_text) * rate) as price,
        parse_number(coalesce(quantity_text, '1')) as quantity
    from (
        select
            file_number,
            record_id,
            is_unsupported,
            malformed,
            `user`,
            anonymous,
            name,
            micros,
            has_seconds,
            event_id,
            `order`,
            dimensions,
            exploded.line_index,
            if(exploded.line_index > 0, null, named_struct(
                'malformed', malformed, 'user', `user`, 'anonymous', anonymous, 'name', name, 'micros', micros,
                'has_seconds', has_seconds, 'event_id', event_id, 'order', `order`, 'currency', currency,
                'amount', amount, 'lines', `lines`, 'dimensions', dimensions
            )) as record,
            parse_id(exploded.line.item) as item_id,
            parse_id(exploded.line.category) as category_id,
            parse_nullable(amount) as amount_text,
            parse_nullable(exploded.line.price) as price_text,
            parse_nullable(exploded.line.quantity) as quantity_text,
            cast(coalesce(map(${rates})[upper(parse_id(currency))], '1') as decimal(20, 8)) as rate
        from
            (${input}) as records
                lateral view outer posexplode(`lines`) exploded as line_index, line
    ) as cells
) as converted
