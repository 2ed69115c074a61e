-- One row per data row of the run's files, whether this run parsed it or an earlier one.
select * from parsed_rows
