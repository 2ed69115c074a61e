-- Adds to each of `input`'s rows its behaviour, its local hour and the first status that fits. `event_status` is the
-- status that the row would have if it were well formed and had an id. One condition per branch is vectorised.
select
    validated.*,
    case
        when is_blank then 'blank'
        when is_malformed then 'malformed'
        when if(has_invalid_number, behavior in ('buy', 'refund'), false) then 'malformed'
        when account_id is not null then event_status
        when anonymous_id is not null then event_status
        else 'anonymous'
    end as status
from (
    select
        localized.*,
        case
            when event_name = '' then 'unknown_behavior'
            when event_name in (${ignored_names}) then 'ignored'
            when behavior = '' then ${unlisted_name_status}
            when local_hours is null then 'bad_time'
            when ts not between 0 and ${started_at} + 86400 then 'bad_time'
            when if(ts < 946684800, local_hours < ${first_hour_before_2000}, false) then 'bad_time'
            when local_hours not between ${first_hour} and ${last_hour} then 'outside_window'
            else 'valid'
        end as event_status
    from (
        select
            parsed.*,
            floor(
                (parsed.ts + if(parsed.ts < clock.change_ts, clock.offset_before, clock.offset_after)) / 3600
            ) as local_hours,
            case
                when parsed.event_name in (${ignored_names}) then ''
                when parsed.event_name in (${pv_names}) then 'pv'
                when parsed.event_name in (${cart_names}) then 'cart'
                when parsed.event_name in (${fav_names}) then 'fav'
                when parsed.event_name in (${buy_names}) then 'buy'
                when parsed.event_name in (${refund_names}) then 'refund'
                when parsed.event_name in (${other_names}) then 'other'
                else ${default_behavior}
            end as behavior
        from (${input}) as parsed
        left join dim_clock as clock on floor(parsed.ts / 86400) = clock.utc_day
    ) as localized
) as validated
