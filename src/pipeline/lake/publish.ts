import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { openDuckDb } from '../../engines/duckdb/database.ts';
import { parseLocation } from '../../storage/location.ts';
import { RunError } from '../../support/errors.ts';
import type { Dataset } from '../dataset.ts';
import type { PublishTargetContext } from '../publish/target.ts';
import { listHistory, listRuns, readLatestRun } from '../runs/history.ts';
import { outputPaths } from '../runs/layout.ts';
import { listPublishedTables, listRemoteTables } from '../sql/table-files.ts';
import type { TableFile } from '../sql/table-names.ts';
import { FORMAT_1_TABLE, listOwnTables, openCatalog } from './catalog.ts';
import { createHistory } from './history.ts';
import { loadTables } from './load.ts';
import { getLakePath, type LakeTable, type Manifest, readManifest, writeManifest } from './manifest.ts';
import { LoadPlanner } from './plan.ts';
import { deleteOtherRuns, dropTables, expireSnapshots, retainRuns } from './retention.ts';
import { getPointerRunId, listGoldViews, switchViews } from './views.ts';

/** After this many loads of a run, the history's files are compacted and every table's old metadata is removed. */
const MAINTENANCE_INTERVAL = 20;

/**
 * Updates the lake to the kept runs, `latest` and the history of runs. Each table has one partition per run, and the
 * gold views select the run that the view `current` names, so replacing that view updates every table.
 */
export async function publishLake(context: PublishTargetContext, datasets: readonly Dataset[]): Promise<void> {
  const { outputDirectory, hadoop } = context;
  const catalog = await openCatalog(context);
  const stored = await readManifest(hadoop);
  const wasInterrupted = stored?.isUpdating === true;
  if (wasInterrupted) await catalog.waitUntilIdle();
  const comments = await catalog.listComments('lake');
  const location = getLakeLocation(context);
  const listed = (stored?.location === location ? stored.tables : []).filter(({ table }) => comments.has(table));

  const runIds = listRuns(outputDirectory).flatMap(({ id, verdict }) => (verdict === 'passed' ? id : []));
  // The run that is being replaced stays until the next update, for the queries that are reading it.
  const retained = retainRuns(listed, new Set([...runIds, getPointerRunId(comments)]));
  const manifest: Manifest = {
    format: 2,
    location,
    isUpdating: true,
    loadCount: stored?.loadCount ?? 0,
    tables: retained,
  };
  await writeManifest(hadoop, manifest);
  const unused = listOwnTables(comments).filter((name) => !retained.some(({ table }) => table === name));
  await dropTables(catalog, unused);
  const countRuns = (tables: LakeTable[], name: string) =>
    Object.keys(tables.find(({ table }) => table === name)?.runs ?? {}).length;
  const pruned = retained.filter(
    ({ table, isHistory }) => !isHistory && (wasInterrupted || countRuns(retained, table) < countRuns(listed, table)),
  );
  await deleteOtherRuns(catalog, pruned);

  await using scratch = await createEmptyDirectory(outputPaths.scratch(outputDirectory, 'lake'));
  using database = await openDuckDb({ temporaryDirectory: join(scratch.path, 'spill') });
  const planner = new LoadPlanner(database, retained, new Set(comments.keys()).difference(new Set(unused)));
  const latest = readLatestRun(outputDirectory);
  for (const id of new Set([...(latest ? [latest.id] : []), ...runIds]))
    await planner.addRun(id, await listRunTables(context, datasets, id, id === latest?.id));
  const loadsRun = planner.loads.length > 0;
  if (loadsRun) manifest.loadCount++;
  const maintains = wasInterrupted || (loadsRun && manifest.loadCount % MAINTENANCE_INTERVAL === 0);
  const history = createHistory(datasets, listHistory(outputDirectory), latest);
  for (const table of history.tables) await planner.addHistory(table, maintains);
  const { loads, tables } = planner;
  if (loads.length > 0) await loadTables({ catalog, hadoop, database, scratch: scratch.path, location }, loads);
  await writeManifest(hadoop, { ...manifest, tables });

  await switchViews(catalog, listGoldViews(tables, datasets, history), history);

  const replaced = loads.filter(({ mode }) => mode === 'replace').map(({ target }) => target);
  // A deleted file is removed when the deleting snapshot expires, which needs a later one.
  const notLoaded = pruned.filter(({ table }) => !loads.some(({ target }) => target.table === table));
  await Promise.all([
    dropTables(catalog, ['staging', ...comments.keys().filter((name) => FORMAT_1_TABLE.test(name))]),
    maintains
      ? expireSnapshots(catalog, tables, tables)
      : expireSnapshots(catalog, [...pruned, ...replaced], [...notLoaded, ...replaced]),
  ]);
  await writeManifest(hadoop, { ...manifest, tables, isUpdating: false });
}

/** Drops every Iceberg table with its files. The gold views fail until the next update. */
export async function purgeLake(context: PublishTargetContext): Promise<void> {
  const catalog = await openCatalog(context);
  await catalog.waitUntilIdle();
  const comments = await catalog.listComments('lake');
  await dropTables(catalog, [
    ...listOwnTables(comments),
    ...comments.keys().filter((name) => FORMAT_1_TABLE.test(name)),
  ]);
  await context.hadoop.hdfs.remove(getLakePath(context.hadoop));
}

/** A run's tables. One that is gone from HDFS is left out, unless the run is published: its gold view would be empty. */
async function listRunTables(
  { outputDirectory, hadoop }: PublishTargetContext,
  datasets: readonly Dataset[],
  id: string,
  isPublished: boolean,
): Promise<TableFile[]> {
  const directory = outputPaths.run(outputDirectory, id);
  const tables = await listPublishedTables(directory, datasets);
  for (const table of await listRemoteTables(directory, datasets)) {
    if (await hadoop.hdfs.stat(parseLocation(table.address).path)) tables.push(table);
    else if (isPublished) throw new RunError(`its table ${table.address} is gone. Run the pipeline again.`);
  }
  return tables;
}

function getLakeLocation({ config, hadoop }: PublishTargetContext): string {
  const prefix = config.lake.location?.replace(/\/$/, '');
  return prefix ? `${prefix}/lake${hadoop.schemaSuffix}` : hadoop.address + getLakePath(hadoop, 'tables');
}

/** Creates a temporary directory, removing any files that a killed process left in it. */
async function createEmptyDirectory(path: string): Promise<{ path: string } & AsyncDisposable> {
  const remove = () => rm(path, { recursive: true, force: true });
  await remove();
  await mkdir(path, { recursive: true });
  return { path, [Symbol.asyncDispose]: remove };
}
