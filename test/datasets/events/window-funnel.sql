-- One row per breakdown and step of one funnel, with the number of users who reach the step. Steps past the last match nothing.
with
    {steps:Array(Array(String))} as steps,

    events as (
        select *
        from file({path:String}, JSONEachRow, 'customer String, action String, sent_at UInt64, item_id String, device String')
    ),

    item_levels as (
        select
            customer,
            windowFunnel({windowMicros:UInt64}, 'strict_once')(
                sent_at, has(steps[1], action), has(steps[2], action), has(steps[3], action), has(steps[4], action)
            ) as level
        from events
        where item_id != '' or not {sameItem:Bool}
        group by customer, if({sameItem:Bool}, item_id, '')
    ),

    first_devices as (
        select customer, argMin(device, (sent_at, device)) as first_device
        from events
        where has(steps[1], action)
        group by customer
    )

select
    {name:String} as funnel,
    arrayJoin(if({hasBreakdown:Bool}, ['', first_device], [''])) as breakdown,
    arrayJoin(arrayEnumerate(steps)) as step_index,
    uniqExactIf(customer, level >= step_index) as users
from item_levels
inner join first_devices using (customer)
group by breakdown, step_index;
