-- One partition per input file. Each file is alone in its directory.
alter table ${table} add if not exists ${partitions};
