-- The valid events with their users. An anonymous id belongs to the first account that appears with it.
-- noqa: disable=ST05
select
    events.*,
    coalesce(events.account_id, links.earliest.account_id, concat('anon:', events.anonymous_id)) as user_id
from (${input}) as events
left join (
    select
        anonymous_id,
        min(named_struct('micros', micros, 'account_id', account_id)) as earliest
    from (${input}) as valid_events
    where anonymous_id is not null and account_id is not null
    group by anonymous_id
) as links on events.anonymous_id = links.anonymous_id
