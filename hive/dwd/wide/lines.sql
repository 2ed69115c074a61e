-- One row per line of a kept event.
select
    behavior,
    exploded.line.category_id
from dwd_events
    lateral view explode(`lines`) exploded as line
