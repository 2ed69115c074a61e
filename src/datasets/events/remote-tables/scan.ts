import { join } from 'node:path';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import type { Accounting } from '../../../events/model.ts';
import type { TableChecks } from '../../../pipeline/tables/checks.ts';
import { readRemoteTable } from '../../../pipeline/tables/remote-table.ts';
import type { TableDefinition } from '../../../tables/definition.ts';
import type { TableTotals } from '../checks/table-totals.ts';
import { countUncountedEvents } from '../checks/user-totals.ts';
import type { EventsRunContext } from '../context.ts';
import { EventTableReader } from '../table-reader.ts';
import type { PartitionScan, ScanOptions } from './jobs/scan-rows.ts';
import { runTableJob } from './run-job.ts';
import { listTableParts } from './storage.ts';

/** The result of each partition of a table, or an error if the table is missing or malformed. */
export type RemoteScan = PartitionScan[] | Error;

/** Scans on the cluster the table whose CSV file would be `file` in the run's directory, if that table is in HDFS. */
export async function scanRemoteTable(context: EventsRunContext, file: string): Promise<RemoteScan | undefined> {
  const { directory, plan } = context;
  const address = readRemoteTable(join(directory, file))?.address;
  if (!address) return undefined;
  const inputs = await listTableParts(context.hadoop as Hadoop, address);
  if (!inputs?.length) return new Error(`${address} has no part files`);
  const uncountedEvents = countUncountedEvents(new EventTableReader(directory).accounting as Required<Accounting>);
  const options = { file, settings: plan.settings, uncountedEvents };
  const { results } = await runTableJob<ScanOptions, PartitionScan>({ name: 'scan-rows', options, inputs }, context);
  const message = results.find(({ error }) => error)?.error;
  return message ? new Error(`In a partition of ${address}: ${message}`) : results;
}

/** Makes the checks of `table` use its remote scan, if it has one, instead of its file. */
export function addRemoteScan(
  { tableChecks, totals }: { tableChecks: TableChecks; totals?: TableTotals },
  table: TableDefinition,
  remoteScan?: RemoteScan,
): void {
  if (!remoteScan) return;
  if (remoteScan instanceof Error) tableChecks.setScans(table, remoteScan);
  else {
    const scans = remoteScan.flatMap(({ scan }) => scan ?? []);
    tableChecks.setScans(table, scans);
    totals?.addGroups(remoteScan.flatMap(({ groups }) => groups ?? []));
  }
}
