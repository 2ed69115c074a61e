-- One row per data row of the files that Millrace's parser converted to JSON lines. They are not validated.
create temporary external table ${table} (
    file_index int,
    malformed boolean,
    `user` string,
    anonymous string,
    name string,
    micros bigint,
    has_seconds boolean,
    event_id string,
    `order` string,
    currency string,
    amount string,
    `lines` array<struct<item: string, category: string, price: string, quantity: string>>,
    dimensions array<string>
)
row format serde 'org.apache.hadoop.hive.serde2.JsonSerDe'
stored as textfile
location ${directory};
