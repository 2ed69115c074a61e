import { statSync } from 'node:fs';
import { selectMetrics } from '../../../events/metrics/metric.ts';
import { subtractRows } from '../../../events/metrics/subtract-rows.ts';
import { getEntriesOutput, getRowsOutput } from '../../../events/metrics/tables-job.ts';
import type { Reason } from '../../../events/model.ts';
import { RowStatistics, type StatisticsJson } from '../../../events/row-statistics.ts';
import { ROW_COUNTERS } from '../../../events/steps/event-mapper.ts';
import type { JobResult } from '../../../mapreduce/runner.ts';
import { isRemoteAddress } from '../../../storage/location.ts';
import { sumBy } from '../../../support/sum.ts';
import { readStatisticsParts } from '../compute/run-tasks.ts';
import type { TableInputs, TablesRun } from '../compute/write-tables.ts';
import { computeFoldKey } from './keys.ts';
import type { StoreManifest, Totals } from './manifest.ts';
import { describeWithChecksum, listPaths } from './parts.ts';
import type { Selection } from './selection.ts';

/** Totals whose files may be yet to be written, by finishing the tables. */
export interface PendingTotals extends Omit<Totals, 'parts'> {
  tableInputs: TableInputs;
}

/** The totals of a job that folded users. */
export function readTotals({ outputs, counters }: JobResult, run: TablesRun): PendingTotals {
  const { kept = 0, duplicate = 0 } = counters[ROW_COUNTERS] ?? {};
  const reducerParts = readStatisticsParts(outputs).filter(({ files }) => files.length === 0);
  return {
    statistics: reducerParts.reduce((total, part) => total.merge(part), new RowStatistics()).toJSON(),
    rowCounts: { kept, duplicate },
    tableInputs: listTableInputs(run, (output) => outputs[output] ?? []),
  };
}

/** The stored totals, as they are. */
export function reuseTotals({ parts, ...totals }: Totals, run: TablesRun): PendingTotals {
  return { ...totals, tableInputs: listTableInputs(run, (output) => listPaths(parts[output])) };
}

/** Replaces the contributions of the selected users, which were `before` and now are `after`. */
export function updateTotals(
  stored: PendingTotals,
  { before, after }: Record<'before' | 'after', PendingTotals>,
  { keys, file }: Selection,
): PendingTotals {
  const tableInputs: TableInputs = new Map();
  for (const [metric, { entryFiles, rowFiles }] of stored.tableInputs) {
    const [removed, added] = [before, after].map(
      (totals) => totals.tableInputs.get(metric) ?? { entryFiles: [], rowFiles: [] },
    );
    const prefix = `${file}-${tableInputs.size}`;
    if ('userRows' in metric) subtractRows([...added.rowFiles, ...rowFiles], removed.rowFiles, `${prefix}-rows`);
    tableInputs.set(metric, {
      entryFiles: [...entryFiles, ...added.entryFiles],
      subtractedFiles: removed.entryFiles,
      mergedFile: `${prefix}-entries`,
      rowFiles: 'userRows' in metric ? [`${prefix}-rows`] : [],
    });
  }
  const updateCount = (name: keyof Totals['rowCounts']) =>
    stored.rowCounts[name] - before.rowCounts[name] + after.rowCounts[name];
  const statistics = new RowStatistics().merge(subtractStatistics(stored.statistics, before.statistics, keys));
  return {
    statistics: statistics.merge(after.statistics).toJSON(),
    rowCounts: { kept: updateCount('kept'), duplicate: updateCount('duplicate') },
    tableInputs,
  };
}

/** Whether a table's per-user rows are on the cluster, or are too large for the driver. */
export function hasLargeTable({ tableInputs }: PendingTotals, { maxLocalBytes }: TablesRun): boolean {
  if (maxLocalBytes === undefined) return false;
  const isLarge = (files: string[]) =>
    files.some(isRemoteAddress) || sumBy(files, (file) => statSync(file).size) > maxLocalBytes;
  return tableInputs.values().some(({ rowFiles }) => isLarge(rowFiles));
}

/** The manifest's fields for totals whose tables are finished. `stored` gives the parts that need no new checksum. */
export function describeTotals(
  pending: PendingTotals,
  run: TablesRun,
  stored?: Totals,
): Pick<StoreManifest, 'totals' | 'foldKey'> {
  const { tableInputs, ...totals } = pending;
  // Without a fold key, the next run folds every user.
  if (hasLargeTable(pending, run)) return { totals: { ...totals, parts: {} }, foldKey: undefined };
  const storedParts = new Map(
    Object.values(stored?.parts ?? {}).flatMap((parts) => parts.map((part) => [part.path, part])),
  );
  const describe = (path: string) => storedParts.get(path) ?? describeWithChecksum(path);
  const parts: Totals['parts'] = {};
  for (const [metric, { entryFiles, mergedFile, rowFiles }] of tableInputs) {
    parts[getEntriesOutput(metric)] = (mergedFile ? [mergedFile] : entryFiles).map(describe);
    parts[getRowsOutput(metric)] = rowFiles.map(describe);
  }
  return { totals: { ...totals, parts }, foldKey: computeFoldKey(run.plan) };
}

function listTableInputs({ metrics, plan }: TablesRun, listFiles: (output: string) => string[]): TableInputs {
  return new Map(
    selectMetrics(metrics, plan.settings).map((metric) => [
      metric,
      { entryFiles: listFiles(getEntriesOutput(metric)), rowFiles: listFiles(getRowsOutput(metric)) },
    ]),
  );
}

/** The reducers' statistics without the users of `keys`, whose own are `subtracted`. */
function subtractStatistics(
  total: StatisticsJson,
  subtracted: StatisticsJson,
  keys: Selection['keys'],
): StatisticsJson {
  const isOfOtherUser = ({ storeKey = -1 }: { storeKey?: number }) => !keys.has(storeKey);
  const subtractCounts = (name: 'keptCounts' | 'categoryLineCounts') =>
    total[name].map((count, index) => count - (subtracted[name][index] ?? 0));
  const reasons = Object.entries(total.reasons).map(([reason, count]) => [
    reason,
    count - (subtracted.reasons[reason as Reason] ?? 0),
  ]);
  return {
    ...total,
    reasons: Object.fromEntries(reasons),
    keptCounts: subtractCounts('keptCounts'),
    categoryLineCounts: subtractCounts('categoryLineCounts'),
    userCount: total.userCount - subtracted.userCount,
    samples: total.samples.filter(isOfOtherUser),
    conflicts: {
      rowCount: total.conflicts.rowCount - subtracted.conflicts.rowCount,
      examples: total.conflicts.examples.filter(isOfOtherUser),
    },
  };
}
