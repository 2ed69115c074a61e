-- One row per line of the plain five-column files, exactly as written. A field that the line lacks is null, and
-- `surplus` is a sixth field. The null format has commas, so no field can equal it.
${create} ${table} (
    user_id string,
    item_id string,
    category_id string,
    behavior string,
    ts string,
    surplus string
)
partitioned by (file_number int)
row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
with serdeproperties ('field.delim' = ',', 'serialization.null.format' = ',,')
stored as textfile
location ${directory};
