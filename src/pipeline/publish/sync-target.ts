import { existsSync, readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { writeFileAtomically } from '../../storage/atomic-file.ts';
import { listRuns, readLatestRun } from '../runs/history.ts';
import { getLatestRunId, outputPaths } from '../runs/layout.ts';
import { FORMAT } from '../runs/record.ts';
import type { PublishTarget, PublishTargetContext } from './target.ts';

/** Targets are updated concurrently, and share one file. */
const serializeWrites = pLimit(1);

/** Whether a target is not known to show the published run. */
export function isOutOfSync(outputDirectory: string, { name }: PublishTarget): boolean {
  return readSyncedRuns(outputDirectory)[name] !== getLatestRunId(outputDirectory);
}

/** Updates a target to `latest`, and prunes its data of old runs. The caller holds the lock. */
export async function syncTarget(context: PublishTargetContext, target: PublishTarget): Promise<void> {
  if ((await target.applies?.(context)) === false) return;
  const { outputDirectory } = context;
  const latest = readLatestRun(outputDirectory);
  if (latest && isOutOfSync(outputDirectory, target)) {
    // If the update is interrupted, the target may show neither run, so its entry is cleared first.
    await writeSyncedRun(outputDirectory, target, undefined);
    await target.sync(context, {
      id: latest.id,
      directory: outputPaths.run(outputDirectory, latest.id),
      dataSets: latest.dataSets,
    });
    await writeSyncedRun(outputDirectory, target, latest.id);
  } else await target.recordRuns?.(context);
  await target.prune?.(context, listRunsInUse(outputDirectory));
}

/** Removes all of a target's data, and marks it as out of sync. The caller holds the lock. */
export async function purgeTarget(context: PublishTargetContext, target: PublishTarget): Promise<void> {
  if ((await target.applies?.(context)) === false) return;
  await writeSyncedRun(context.outputDirectory, target, undefined);
  await target.purge?.(context);
}

/** The runs that can still be published, and the newest, which may be resumed or inspected. */
export function listRunsInUse(outputDirectory: string): Set<string> {
  const runs = listRuns(outputDirectory).filter(({ verdict }, age) => verdict === 'passed' || age === 0);
  return new Set(runs.flatMap(({ id, dataSets }) => [id, ...Object.values(dataSets).map(({ run }) => run)]));
}

function readSyncedRuns(outputDirectory: string): Record<string, string | undefined> {
  const file = outputPaths.targets(outputDirectory);
  // A crash may leave the file empty, in which case every target is out of sync.
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  return text ? JSON.parse(text).shown : {};
}

function writeSyncedRun(outputDirectory: string, { name }: PublishTarget, id: string | undefined): Promise<void> {
  return serializeWrites(() =>
    writeFileAtomically(
      outputPaths.targets(outputDirectory),
      JSON.stringify({ format: FORMAT, shown: { ...readSyncedRuns(outputDirectory), [name]: id } }),
    ),
  );
}
