-- The tables are external, so their files stay for a rollback.
drop database if exists ${run_schema} cascade;
