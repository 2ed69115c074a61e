create view source_rows as
select *
from file('${input}', CSV, '
    user_id ${id_type}, item_id ${id_type}, category_id ${id_type}, behavior Enum8(''pv'', ''cart'', ''fav'', ''buy''), ts Int32
');
