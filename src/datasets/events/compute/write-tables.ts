import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import { finishTable, type MetricParts } from '../../../events/metrics/finish-table.ts';
import type { Metric } from '../../../events/metrics/metric.ts';
import { getDescriptorPath, writeRemoteTable } from '../../../pipeline/tables/remote-table.ts';
import { isRemoteAddress, toHdfsAddress } from '../../../storage/location.ts';
import type { InputFile } from '../input/plan.ts';
import { moveParts } from '../remote-tables/storage.ts';
import { ACCOUNTING_FILE, REJECTED_FILE } from '../table-reader.ts';
import { getMetricFileName } from '../user-metrics/naming.ts';
import { createAccounting, formatRejectedRows } from './accounting.ts';
import type { EventsResult, EventsRun } from './events-run.ts';

/** A run of the tables' job. */
export interface TablesRun extends EventsRun {
  bundle: string;
  /** All that the job has. The settings select some of them. */
  metrics: readonly Metric[];
  /** Where the tables go. */
  directory: string;
  /** Required with `maxLocalBytes`: the HDFS directory for the tables that exceed it. */
  remote?: { hadoop: Hadoop; directory: string };
}

/** The files from which each metric is finished. */
export type TableInputs = Map<Metric, Pick<MetricParts, 'entryFiles' | 'rowFiles' | 'subtractedFiles' | 'mergedFile'>>;

/** Writes the tables, `accounting.json` and `rejected.csv`. */
export async function writeTables(
  files: InputFile[],
  result: Pick<EventsResult, 'counters' | 'statistics'>,
  tableInputs: TableInputs,
  run: TablesRun,
): Promise<void> {
  const { plan, directory, scratch, signal, remote } = run;
  const { statistics } = result;
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, ACCOUNTING_FILE), `${JSON.stringify(createAccounting(files, result), null, 2)}\n`);
  writeFileSync(join(directory, REJECTED_FILE), formatRejectedRows(statistics));
  const context = { settings: plan.settings, unattributed: statistics.unattributed, scratch };
  // An earlier attempt may have had the other kind of table.
  await remote?.hadoop.hdfs.remove(remote.directory);
  for (const [metric, inputs] of tableInputs) {
    signal?.throwIfAborted();
    const [file, parts] = [getMetricFileName(metric), { ...inputs, ...context }];
    const path = join(directory, file);
    if (remote) for (const stalePath of [path, getDescriptorPath(path)]) rmSync(stalePath, { force: true });
    if (remote && inputs.rowFiles.some(isRemoteAddress)) {
      const table = await (await import('../remote-tables/finish.ts')).finishRows(file, parts, run);
      const tableDirectory = `${remote.directory}/${file.replace(/\.csv$/, '')}`;
      await moveParts(remote.hadoop, table.parts, tableDirectory);
      await writeRemoteTable(path, { address: toHdfsAddress(tableDirectory), ...table.summary });
    } else await finishTable(metric, parts, path);
  }
}
