-- One row per line of text files that have the same layout. No line can equal the null format.
create temporary external table ${table} (line string)
partitioned by (file_number int)
row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
with serdeproperties ('serialization.last.column.takes.rest' = 'true', 'serialization.null.format' = '\n')
stored as textfile
location ${directory};
