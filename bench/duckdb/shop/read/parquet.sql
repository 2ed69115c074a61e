create view source_rows as
select * from read_parquet(getvariable('input'));
