set preserve_insertion_order = false;

create view events as
select *
from read_csv(getvariable('input') || '/*.csv', header = true, all_varchar = true);
