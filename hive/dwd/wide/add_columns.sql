-- The columns that plain five-column files cannot fill. Parquet is read by column name, so they are null in other runs.
-- `amount` has no sign. `lines` has the numbers with the signs that they were written with.
alter table dwd_events add columns (
    anonymous_id string,
    event_id string,
    order_id string,
    amount decimal(22, 4),
    `lines` array<struct<
        line_index: int, item_id: string, category_id: string, price: decimal(16, 4), quantity: decimal(16, 4)
    >>,
    dimensions array<string>
);
