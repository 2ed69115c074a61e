import { REJECTIONS } from '../../../events/model.ts';
import { RowStatistics } from '../../../events/row-statistics.ts';
import { ROW_COUNTERS } from '../../../events/steps/event-mapper.ts';
import { getPreviousResult } from '../../../events/store/previous.ts';
import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import { sumBy } from '../../../support/sum.ts';
import { requireConsistentRows, runOnEvents } from '../compute/run-job.ts';
import { type TablesRun, writeTables } from '../compute/write-tables.ts';
import { computeFoldKey } from './keys.ts';
import type { StoreRun } from './location.ts';
import type { Segment, StoredFile, StoreManifest } from './manifest.ts';
import type { StoreUpdate } from './plan-update.ts';
import type { Reuse } from './reuse.ts';
import { runOnSegments, type SegmentInput } from './run-on-segments.ts';
import { compactSegments, describeFiles, describeSegment } from './segments.ts';
import { selectChangedKeys } from './selection.ts';
import { describeTotals, hasLargeTable, type PendingTotals, readTotals, reuseTotals, updateTotals } from './totals.ts';

/** The rows of the added files, as a segment. */
export interface AddedRows {
  files: StoredFile[];
  segments: Segment[];
}

/** Reads the added files into a segment. */
export async function storeAddedFiles({ added }: StoreUpdate, run: StoreRun): Promise<AddedRows> {
  if (added.length === 0) return { files: [], segments: [] };
  const addedRun = { ...run, plan: { ...run.plan, files: added }, chooseSegment: () => 'indexed' as const };
  const result = await runOnEvents(getBuiltInJobBundle('store_events'), addedRun);
  const files = describeFiles(added, result, run.plan.settings.startedAt);
  return { files, segments: [await describeSegment(result, files, run)] };
}

/** Writes the tables from the store and the added rows, and returns the store's next manifest. */
export async function updateTables(
  manifest: StoreManifest,
  update: StoreUpdate,
  added: AddedRows,
  run: StoreRun & TablesRun,
): Promise<{ manifest: StoreManifest; reuse: Reuse }> {
  const files = [...update.reused, ...added.files];
  const segments = [...manifest.segments, ...added.segments];
  const statistics = files.reduce((total, file) => total.merge(file.statistics), new RowStatistics());
  requireConsistentRows(statistics, run.plan.settings);
  const changedIds = new Set([...added.files, ...update.removed].map(({ id }) => id));
  const { totals, foldedIdCount } = await foldChanges(manifest, { segments, files }, changedIds, run);

  const fileRows = [...statistics.files.values()];
  const readCounts = (['read', ...REJECTIONS] as const).map((name) => [name, sumBy(fileRows, (rows) => rows[name])]);
  const counters = { [ROW_COUNTERS]: { ...Object.fromEntries(readCounts), ...totals.rowCounts } };
  const result = { counters, statistics: statistics.merge(totals.statistics) };
  await writeTables(update.files, result, totals.tableInputs, run);
  return {
    manifest: {
      ...manifest,
      nextFileId: manifest.nextFileId + added.files.length,
      files,
      segments: await compactSegments(segments, files, run),
      ...describeTotals(totals, run, manifest.totals),
    },
    reuse: { reusedFileCount: update.reused.length, readFileCount: added.files.length, foldedIdCount },
  };
}

/** Folds the users that the files `changedIds` affect, before and after the change, or else every user. */
async function foldChanges(
  manifest: StoreManifest,
  current: SegmentInput,
  changedIds: ReadonlySet<number>,
  run: StoreRun & TablesRun,
): Promise<{ totals: PendingTotals; foldedIdCount?: number }> {
  const fold = async (input: SegmentInput) => readTotals(await runOnSegments(run.bundle, input, run), run);
  if (manifest.foldKey === undefined || manifest.foldKey !== computeFoldKey(run.plan))
    return { totals: await fold(current) };
  const stored = reuseTotals(manifest.totals, run);
  if (hasLargeTable(stored, run)) return { totals: await fold(current) };
  if (changedIds.size === 0) return { totals: stored, foldedIdCount: 0 };
  const selection = await selectChangedKeys(current.segments, changedIds, stored.statistics.userCount, run);
  if (!selection) return { totals: await fold(current) };
  const input = { ...current, previousFiles: manifest.files, selection };
  const result = await runOnSegments(run.bundle, input, { ...run, maxLocalBytes: undefined });
  const [before, after] = [getPreviousResult(result), result].map((side) => readTotals(side, run));
  const totals = updateTotals(stored, { before, after }, selection);
  return hasLargeTable(totals, run) ? { totals: await fold(current) } : { totals, foldedIdCount: selection.keys.size };
}
