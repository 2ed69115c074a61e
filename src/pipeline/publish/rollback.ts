import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseLocation } from '../../storage/location.ts';
import { InputError } from '../../support/errors.ts';
import { connectCluster } from '../connect.ts';
import type { Session } from '../request.ts';
import { findRun, readLatestRun } from '../runs/history.ts';
import { lockOutputDirectory, outputPaths } from '../runs/layout.ts';
import { type RunRecord, writeRecord } from '../runs/record.ts';
import { restoreLatestRecord } from '../runs/restore-record.ts';
import { swapLatest } from './swap.ts';
import { syncTargetsOrThrow } from './sync-targets.ts';

/** Republishes the run `id`, or else the one that `latest` replaced, locally and on the cluster. */
export async function rollBack(session: Session, id?: string): Promise<void> {
  const { outputDirectory, progress } = session;
  if (!existsSync(outputPaths.run(outputDirectory))) throw new InputError(`There are no runs in ${outputDirectory}.`);
  using _lock = await lockOutputDirectory(session);
  await restoreLatestRecord(session);
  for (const dataset of session.datasets) await dataset.prepareRollback?.(session);
  const latest = readLatestRun(outputDirectory);
  const target = chooseTarget(outputDirectory, latest, id);
  await assertRemoteTablesExist(session, target);
  if (latest && target.id < latest.id)
    await writeRecord(outputPaths.run(outputDirectory, latest.id), { ...latest, rolledBack: new Date().toISOString() });
  await swapLatest(outputDirectory, target.id);
  progress.log(`Run ${target.id} is published again in ${outputPaths.latest(outputDirectory)}.`);
  await using hadoop = await connectCluster(session);
  if (hadoop) await syncTargetsOrThrow(session, hadoop);
}

/** The local engine cannot see HDFS, so it does not check. */
async function assertRemoteTablesExist(session: Session, { id, dataSets }: RunRecord): Promise<void> {
  const addresses = Object.values(dataSets).flatMap(({ remoteTables = {} }) => Object.values(remoteTables));
  await using hadoop = addresses.length > 0 ? await connectCluster(session) : undefined;
  for (const address of hadoop ? addresses : []) {
    if (!(await hadoop?.hdfs.stat(parseLocation(address).path)))
      throw new InputError(`Run ${id} cannot be published: its table ${address} is gone.`);
  }
}

function chooseTarget(outputDirectory: string, latest?: RunRecord, id?: string): RunRecord {
  const requestedId = id ?? latest?.previous;
  if (!requestedId) throw new InputError(`There is no earlier published run in ${outputDirectory}.`);
  const target = findRun(outputDirectory, requestedId);

  const createError = (reason: string) => new InputError(`Run ${target.id} cannot be published: ${reason}.`);
  if (target.verdict !== 'passed') throw createError('it did not pass the gate');
  if (target.synthetic && latest && !latest.synthetic) throw createError('synthetic data never replaces real data');
  const tables = Object.values(target.dataSets).flatMap((origin) => origin.tables);
  const missing = tables.find((table) => !existsSync(join(outputPaths.run(outputDirectory, target.id), table)));
  if (missing) throw createError(`its ${missing} is gone`);
  return target;
}
