import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type HiveSession, openHiveSession } from '../../../engines/hive/session.ts';
import type { HiveClient } from '../../../engines/warehouse-clients.ts';
import { writeCsv } from '../../../formats/csv/file.ts';
import { listVerifiedTables } from '../../../tables/lookup.ts';
import { EventTableReader } from '../table-reader.ts';
import { CONVERSION_FILE, type Conversion, prepareOutput, type WarehouseContext } from './context.ts';
import { getHiveParameters } from './hive-parameters.ts';
import { planHiveSteps } from './hive-plan.ts';
import { parseFiles } from './parse.ts';
import { getTableLocations, getWarehousePath } from './paths.ts';
import { canStartEarly, getHiveSettings, getPartitionSettings } from './sizing.ts';

/** Builds a run's ODS, DWD, DWS and ADS layers in one session, and saves the ADS tables in `engines/hive/`. */
export async function buildWarehouse(context: WarehouseContext, client: HiveClient): Promise<void> {
  const { id, hadoop, ready, signal, onProgress } = context;
  if (!canStartEarly(context, client.cluster)) await ready;
  const { tableDirectory, logFile } = await prepareOutput(context, 'hive');
  await hadoop.hdfs.remove(getWarehousePath(hadoop, id));
  // An early failure waits for the jobs, so that `--resume` need not repeat them.
  const throwWhenReady = (error: unknown) => ready.then(() => Promise.reject(error));
  await using session = await openHiveSession(client, signal, logFile).catch(throwWhenReady);
  await prepareSession(context, session, client).catch(throwWhenReady);
  await ready;

  const parsedInput = await parseFiles(context, session);
  const { files } = parsedInput;
  const conversion: Conversion = {
    format: 1,
    converted: files.filter(({ reader }) => reader === 'converted').map(({ input }) => input.name),
    parsedCount: files.filter(({ isReused }) => !isReused).length,
    reusedCount: files.filter(({ isReused }) => isReused).length,
  };
  await writeFile(join(tableDirectory, CONVERSION_FILE), JSON.stringify(conversion));

  await session.set(getPartitionSettings(context, new EventTableReader(context.directory).readRows('daily').length));
  const tableNames = [...listVerifiedTables(context.tables, 'hive').map(({ name }) => name), 'accounting'];
  const steps = planHiveSteps(context.plan.settings, parsedInput, tableNames);
  for (const [index, { name, parameters }] of steps.entries()) {
    onProgress({ phase: name, done: index / steps.length });
    await session.run(`${name}.sql`, parameters);
  }
  for (const name of tableNames) {
    const rows = session.query('ads/fetch.sql', { table: { sql: `ads_${name}` } });
    await writeCsv(join(tableDirectory, `${name}.csv`), (await rows.next()).value ?? [], rows);
  }
}

/** Does all that needs no result of the jobs. The last statement starts Tez. */
async function prepareSession(context: WarehouseContext, session: HiveSession, { cluster }: HiveClient): Promise<void> {
  const locations = getTableLocations(context.hadoop, context.id);
  const parameters = getHiveParameters(context.plan.settings);
  await session.run('session.sql');
  await session.set(getHiveSettings(context, cluster));
  await session.run('tables.sql', { create: { sql: 'create temporary external table' }, ...locations });
  await session.run('intermediate_tables.sql', locations);
  await session.run('macros.sql', parameters);
  await session.run('dim/clock.sql', parameters);
}
