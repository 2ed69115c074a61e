-- Receives the rows of the files that are being parsed. Each partition's directory then moves to the cache.
drop table if exists new_parsed_rows;

create temporary external table new_parsed_rows like parsed_rows location ${directory};
