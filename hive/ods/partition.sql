-- One clause of add_partitions.sql.
partition (file_number = ${number}) location ${directory}
