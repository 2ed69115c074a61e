import { rmSync } from 'node:fs';
import { isRemoteAddress } from '../../../storage/location.ts';
import { getErrorMessage } from '../../../support/errors.ts';
import { openStore, removeUnusedHdfsSegments } from '../store/commit.ts';
import type { StoreRun } from '../store/location.ts';
import { getPendingManifestPath } from '../store/location.ts';
import { listParts, writeManifest } from '../store/manifest.ts';
import { verifyParts } from '../store/parts.ts';
import { planUpdate } from '../store/plan-update.ts';
import { computeFromInput, rebuildStore } from '../store/rebuild.ts';
import type { Reuse } from '../store/reuse.ts';
import { storeAddedFiles, updateTables } from '../store/update.ts';
import { loadTablesJob } from '../user-metrics/load.ts';
import type { TablesRun } from './write-tables.ts';

export interface TablesRequest extends StoreRun, Pick<TablesRun, 'directory' | 'remote'> {
  /** The output directory whose event store to use. Without it, all input is read and nothing is stored. */
  outputDirectory?: string;
  /** The store is rebuilt. */
  full?: boolean;
}

/**
 * Writes the plan's tables, `accounting.json` and `rejected.csv` into `directory`, and the store's next manifest into
 * `scratch`. It returns what it took from the store, if the input can be stored.
 */
export async function computeEventTables(request: TablesRequest): Promise<Reuse | undefined> {
  const { plan, scratch, outputDirectory, full } = request;
  const run = { ...request, ...(await loadTablesJob(plan)) };
  const pendingManifest = getPendingManifestPath(scratch);
  const describeRebuild = (rebuildReason: string) => ({
    reusedFileCount: 0,
    readFileCount: plan.files.length,
    rebuildReason,
  });
  rmSync(pendingManifest, { force: true });
  if (!outputDirectory || plan.transform?.isVolatile || !plan.files.some(({ original }) => original)) {
    await computeFromInput(run);
    return plan.transform?.isVolatile ? describeRebuild('the transform may depend on more than its record') : undefined;
  }
  const updated = full ? '--full was given' : await tryUpdate(outputDirectory, run);
  if (typeof updated === 'object') {
    writeManifest(pendingManifest, updated.manifest);
    return updated.reuse;
  }
  writeManifest(pendingManifest, await rebuildStore(run));
  return describeRebuild(updated);
}

/** Writes the tables by an update of the store, or returns why that is not possible. */
async function tryUpdate(
  outputDirectory: string,
  run: StoreRun & TablesRun,
): Promise<Awaited<ReturnType<typeof updateTables>> | string> {
  const { plan, hadoop, signal } = run;
  const plannedFields = [...plan.settings.fields];
  try {
    const manifest = openStore(outputDirectory);
    if (hadoop) await removeUnusedHdfsSegments(hadoop, manifest ? listParts(manifest) : []);
    if (!manifest) return 'no earlier run has stored any';
    if (listParts(manifest).some(({ path }) => isRemoteAddress(path)) !== Boolean(hadoop)) return 'the engine changed';
    const update = planUpdate(plan, manifest);
    if (typeof update === 'string') return update;
    await verifyParts(listParts(manifest), hadoop);
    plan.settings.fields.push(...manifest.lateFields);
    const updateRun = { ...run, schema: { ...manifest.schema, deduplicate: plan.settings.deduplicate } };
    return await updateTables(manifest, update, await storeAddedFiles(update, updateRun), updateRun);
  } catch (error) {
    // The store is only a cache. If the cause lies elsewhere, reading all input meets it again, and reports it.
    signal?.throwIfAborted();
    plan.settings.fields = plannedFields;
    return `the update failed: ${getErrorMessage(error).split('\n')[0].replace(/\.$/, '')}`;
  }
}
