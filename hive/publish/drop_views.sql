-- The published run has no Hive tables, and the views must not show an older run.
drop view if exists ${ods}.events;
drop view if exists ${ods}.records;
drop view if exists ${dwd}.events;
drop view if exists ${ads}.daily;
drop view if exists ${ads}.hourly;
drop view if exists ${ads}.reach;
drop view if exists ${ads}.categories;
drop view if exists ${ads}.accounting;
