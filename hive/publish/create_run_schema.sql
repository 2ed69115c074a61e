-- A published run's tables are in a schema of their own. An interrupted publish may have left it incomplete.
drop database if exists ${run_schema} cascade;

create database ${run_schema};

use ${run_schema};
