-- Analysts read views. Replacing one is atomic, so a query sees one whole run.
msck repair table dwd_events;

create database if not exists ${ods};

create database if not exists ${dwd};

create database if not exists ${ads};

create or replace view ${ods}.events as ${ods_rows};

create or replace view ${dwd}.events as
select
    user_id,
    item_id,
    category_id,
    behavior,
    ts,
    `hour`,
    `day`,
    event_name,
    micros,
    anonymous_id,
    event_id,
    order_id,
    amount,
    `lines`,
    dimensions
from ${run_schema}.dwd_events;

create or replace view ${ods}.records as ${ods_records};
create or replace view ${ads}.daily as select * from ${run_schema}.ads_daily;
create or replace view ${ads}.hourly as select * from ${run_schema}.ads_hourly;
create or replace view ${ads}.reach as select * from ${run_schema}.ads_reach;
create or replace view ${ads}.categories as select * from ${run_schema}.ads_categories;
create or replace view ${ads}.accounting as select * from ${run_schema}.ads_accounting;
