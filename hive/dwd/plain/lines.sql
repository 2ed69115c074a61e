-- One row per line of a kept event. An event of the five-column layout has one line.
select
    behavior,
    category_id
from dwd_events
