-- The valid events of a source with no anonymous ids, with their users.
select
    valid_events.*,
    account_id as user_id
from (${input}) as valid_events
