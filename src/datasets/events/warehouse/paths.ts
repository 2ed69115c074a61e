import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import type { ScriptParameters } from '../../../engines/hive/script.ts';

/** In the warehouse's directory: the cache of parsed rows, with a directory per input file. */
export const CACHE_DIRECTORY = 'parsed';

/** The tables of `hive/tables.sql` and `hive/intermediate_tables.sql`. */
const TABLE_NAMES = [
  'parsed_rows',
  'dim_clock',
  'status_counts',
  'dwd_events',
  'dwd_unattributed',
  'dws_user_days',
  'ads_daily',
  'ads_hourly',
  'ads_reach',
  'ads_categories',
  'ads_accounting',
];

/** A path in the warehouse's directory in HDFS, which holds a directory per run. */
export function getWarehousePath(hadoop: Hadoop, ...parts: string[]): string {
  return [hadoop.directory, 'warehouse', ...parts].join('/');
}

/** The URI of each of a run's tables, as the parameter `NAME_directory`. */
export function getTableLocations(hadoop: Hadoop, runId: string): ScriptParameters {
  return Object.fromEntries(
    TABLE_NAMES.map((name) => [`${name}_directory`, hadoop.address + getWarehousePath(hadoop, runId, name)]),
  );
}
