set prefer_column_name_to_alias = 1, default_table_engine = 'Memory', output_format_decimal_trailing_zeros = 1;

set format_csv_null_representation = '', format_tsv_null_representation = '';

-- `CustomSeparated` is CSV without quotes around text.
set format_custom_escaping_rule = 'Raw', format_custom_field_delimiter = ',';

-- The exact ratio, rounded half up to `digits` decimals. Null where the divisor is 0.
create function round_ratio as (part, divisor, digits) -> toDecimal64(
    toDecimal128(intDiv(2 * intExp10(digits) * part + divisor, nullIf(2 * divisor, 0)), digits) / intExp10(digits), digits
);

-- An RFM score, from the numbers of buyers with at most this value, with exactly this value, and in total.
create function compute_score as (at_or_below, equal, buyers) ->
    toUInt8(1 + intDiv(5 * (2 * at_or_below - equal), 2 * buyers));

create function get_segment as (orders, r_score, f_score) -> multiIf(
    orders = 0, 'browser',
    orders > 1 and r_score >= 4 and f_score >= 4, 'high_value',
    orders > 1 and r_score <= 2 and f_score >= 3, 'at_risk',
    'buyer'
);
