import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import type { Erasure } from '../../../events/erasure/erasure.ts';
import { createLocalRunner } from '../../../mapreduce/local/runner.ts';
import { connectCluster } from '../../../pipeline/connect.ts';
import { rebuildTargets } from '../../../pipeline/publish/sync-targets.ts';
import type { Session } from '../../../pipeline/request.ts';
import { listHistory } from '../../../pipeline/runs/history.ts';
import { outputPaths } from '../../../pipeline/runs/layout.ts';
import { removeStaleRuns, removeTree } from '../../../pipeline/runs/prune.ts';
import { removeLazyViews } from '../../../pipeline/sql/lazy-views.ts';
import { isRemoteAddress } from '../../../storage/location.ts';
import { InputError } from '../../../support/errors.ts';
import type { EventsConfig } from '../config.ts';
import { removeEventStore } from '../store/location.ts';
import { addLinkedDevices } from './devices.ts';
import { removeInputCopies } from './input-copies.ts';
import { planKeptInputs } from './kept-inputs.ts';
import { eraseFromRuns, type FileResults } from './kept-runs.ts';
import { writeErasureList } from './list.ts';
import { ErasedIdMatcher } from './matcher.ts';
import { eraseFromRemoteTables } from './remote-tables.ts';

/** What an erasure did, and what it could not reach. */
export interface ErasureResult extends FileResults {
  erasure: Erasure;
  /** The input files that could not be searched for anonymous ids. */
  unreadableInputs: string[];
  /** `skipped` means that the output directory has data on a cluster, and the engine is `local`. */
  cluster: 'erased' | 'skipped' | 'unused';
  /** The files of the upload cache that other output directories or commands use. */
  leasedUploadCount: number;
}

/**
 * Removes the listed people from all that is stored for an output directory. The list stays pending until the end, and
 * every step works from its hashes, so a later call completes an interrupted one. The caller holds the lock.
 */
export async function applyErasure(session: Session<EventsConfig>, listed: Erasure): Promise<ErasureResult> {
  const { outputDirectory, progress } = session;
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(() => progress.end('erase'));
  progress.update('erase');
  let connection: Promise<Hadoop | undefined> | undefined;
  // The local files are erased even if the cluster is down.
  const connect = () => (connection ??= connectCluster(session).then((hadoop) => cleanUp.use(hadoop)));

  await removeStaleRuns(outputDirectory);
  const { erasure, unreadableInputs } = await findDevices(session, listed, connect);
  writeErasureList(outputDirectory, erasure);
  await removeTree(outputPaths.scratch(outputDirectory));
  await removeEventStore({ outputDirectory });
  const files = await eraseFromRuns(session, new ErasedIdMatcher(erasure));
  await removeLazyViews(session);
  await removeInputCopies(outputDirectory);
  const usesCluster =
    (await connection) !== undefined ||
    existsSync(outputPaths.targets(outputDirectory)) ||
    listHistory(outputDirectory).some(({ engine }) => engine === 'hadoop');
  const result = { ...files, erasure, unreadableInputs, leasedUploadCount: 0 };
  writeErasureList(outputDirectory, erasure, usesCluster ? ['hadoop'] : []);
  if (!usesCluster) return { ...result, cluster: 'unused' };

  const hadoop = await connect();
  if (!hadoop) return { ...result, cluster: 'skipped' };
  await removeEventStore({ outputDirectory, hadoop });
  await eraseFromRemoteTables(session, hadoop, erasure, result);
  await rebuildTargets(session, hadoop);
  const leasedUploadCount = await removeInputCopies(outputDirectory, hadoop);
  writeErasureList(outputDirectory, erasure, []);
  return { ...result, cluster: 'erased', leasedUploadCount };
}

async function findDevices(
  session: Session<EventsConfig>,
  listed: Erasure,
  connect: () => Promise<Hadoop | undefined>,
): Promise<Pick<ErasureResult, 'erasure' | 'unreadableInputs'>> {
  const { outputDirectory, signal, progress } = session;
  const scratch = outputPaths.scratch(outputDirectory, 'erase');
  await removeTree(scratch);
  await mkdir(scratch, { recursive: true });
  const { plans, unreadable } = await planKeptInputs(session, scratch, connect);
  const isRemote = plans.some(({ files }) => files.some(({ path }) => isRemoteAddress(path)));
  const runner = (isRemote && (await connect())?.runner) || createLocalRunner();
  const runs = plans.map((plan) => ({
    plan,
    runner,
    scratch,
    signal,
    onProgress: progress.update.bind(progress, 'erase'),
  }));
  try {
    return { erasure: await addLinkedDevices(listed, runs), unreadableInputs: unreadable };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { erasure: listed, unreadableInputs: [...unreadable, `the kept runs' input (${error.message})`] };
  }
}
