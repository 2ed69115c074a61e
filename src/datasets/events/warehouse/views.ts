import { posix } from 'node:path';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import { renderFragment, type SqlFragment } from '../../../engines/hive/script.ts';
import { type HiveSession, openHiveSession } from '../../../engines/hive/session.ts';
import { findHiveClient } from '../../../engines/warehouse-clients.ts';
import type { PublishTargetContext } from '../../../pipeline/publish/target.ts';
import { RunError } from '../../../support/errors.ts';
import { addPartitions, createPlainTable, type OdsFile, readOdsFiles } from './ods/manifest.ts';
import { releaseOdsFiles } from './ods/upload.ts';
import { pruneCache } from './parse-cache.ts';
import { CACHE_DIRECTORY, getTableLocations, getWarehousePath } from './paths.ts';

/** In the warehouse's directory while views may exist. It holds their run's id, and is empty while they are replaced. */
const VIEW_MARKER_FILE = 'shown';

/** Points the views at the tables of `requestedRunId`. It drops them if that is undefined, or if the run's data is gone. */
export async function syncViews(context: PublishTargetContext, requestedRunId: string | undefined): Promise<void> {
  const { hadoop, config, signal } = context;
  const files = requestedRunId ? await readOdsFiles(hadoop, requestedRunId) : undefined;
  const runId = files && requestedRunId;
  const marker = getWarehousePath(hadoop, VIEW_MARKER_FILE);
  const currentRunId = (await hadoop.hdfs.stat(marker)) && String(await hadoop.hdfs.read(marker));
  if (currentRunId === runId) return;
  const client = findHiveClient(context);
  if (!client) throw new RunError('its views show another run, and no Hive is set up or named in the config.');

  // An existing cluster may already have a schema named `ods`.
  const prefix = config.warehouse.hive.schemaPrefix ?? (client.cluster ? '' : 'millrace_');
  const getSchema = (name: string): SqlFragment => ({ sql: prefix + name + hadoop.schemaSuffix });
  const runSchemaPrefix = `${getSchema('run').sql}_at_`;
  const run_schema = { sql: runSchemaPrefix + runId };
  const schemas = { ods: getSchema('ods'), dwd: getSchema('dwd'), ads: getSchema('ads'), run_schema };

  await using session = await openHiveSession(client, signal);
  await hadoop.hdfs.write(marker, '');
  if (files && runId) {
    await session.run('publish/create_run_schema.sql', schemas);
    await createPermanentTables(session, hadoop, runId, files);
    const [ods_rows, ods_records] = ['rows', 'records'].map((name) => renderFragment(`ods/${name}.sql`, schemas));
    await session.run('publish/create_views.sql', { ...schemas, ods_rows, ods_records });
  } else await session.run('publish/drop_views.sql', schemas);

  const rows = await Array.fromAsync(session.query('publish/list_run_schemas.sql', { pattern: `${runSchemaPrefix}%` }));
  for (const [name] of rows) {
    const isStale = name.startsWith(runSchemaPrefix) && /_at_[\d_]+$/.test(name) && name !== run_schema.sql;
    if (isStale) await session.run('publish/drop_run_schema.sql', { run_schema: { sql: name } });
  }
  await (runId ? hadoop.hdfs.write(marker, runId) : hadoop.hdfs.remove(marker));
}

/** Removes the warehouse files of every run that is not in `keptRunIds`. */
export async function removeRuns(hadoop: Hadoop, keptRunIds: ReadonlySet<string>): Promise<void> {
  for (const { path, isDirectory } of await hadoop.hdfs.list(getWarehousePath(hadoop))) {
    const runId = posix.basename(path);
    if (!isDirectory || runId === CACHE_DIRECTORY || keptRunIds.has(runId)) continue;
    await releaseOdsFiles(hadoop, runId);
    await hadoop.hdfs.remove(path);
  }
  await pruneCache(hadoop, keptRunIds);
}

async function createPermanentTables(
  session: HiveSession,
  hadoop: Hadoop,
  runId: string,
  files: OdsFile[],
): Promise<void> {
  const create = 'create external table';
  await createPlainTable(session, hadoop, runId, files, create);
  await session.run('tables.sql', { create: { sql: create }, ...getTableLocations(hadoop, runId) });
  await session.run('dwd/wide/add_columns.sql');
  const directories = files.map(({ plain, parsed }) => (plain ? undefined : parsed));
  await addPartitions(session, hadoop, 'parsed_rows', directories);
}
