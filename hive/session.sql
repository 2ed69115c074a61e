-- Settings of the session that builds a run's tables, on any cluster and at any size.
set hive.resultset.use.unique.column.names = false;

-- The tables are new and read once, so statistics would cost more than they save.
set hive.stats.autogather = false;
set hive.stats.column.autogather = false;
set hive.compute.query.using.stats = false;
set hive.query.results.cache.enabled = false;
set hive.merge.tezfiles = false;

-- These would copy an expression into every place that uses its column, and so compute it several times a row.
set hive.cbo.enable = false;
set hive.optimize.ppd = false;

-- noqa: disable=CP02
set orc.compress = SNAPPY;
-- noqa: enable=CP02

-- A partition for every day since 1970, or for every input file.
set hive.exec.dynamic.partition.mode = nonstrict;
set hive.exec.max.dynamic.partitions = 40000;
set hive.exec.max.dynamic.partitions.pernode = 40000;

-- Unix seconds become a timestamp by a cast, and the server's own zone has no part in it.
-- noqa: disable=CP02
set hive.local.time.zone = UTC;
-- noqa: enable=CP02
set hive.strict.timestamp.conversion = false;
set hive.int.timestamp.conversion.in.seconds = true;
