import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Accounting } from '../../../events/model.ts';
import type { Check } from '../../../pipeline/gate/check.ts';
import { TableChecks } from '../../../pipeline/tables/checks.ts';
import { getTableFileName } from '../../../tables/lookup.ts';
import type { EventsRunContext } from '../context.ts';
import { addRemoteScan, type RemoteScan, scanRemoteTable } from '../remote-tables/scan.ts';
import { ACCOUNTING_FILE, EventTableReader } from '../table-reader.ts';
import { activityConsistency } from './activity.ts';
import { business } from './business.ts';
import { completeness } from './completeness.ts';
import { consistency } from './consistency.ts';
import { type CheckContext, createChecks } from './context.ts';
import { funnelConsistency } from './funnels.ts';
import { createInputChecks } from './input/checks.ts';
import { moneyConsistency } from './money.ts';
import { recurring } from './recurring/checks.ts';
import { TableTotals } from './table-totals.ts';
import { uniqueness } from './uniqueness.ts';
import { computeUserTotals, countUncountedEvents, mergeUserTotals } from './user-totals.ts';
import { validity } from './validity.ts';

/** By table name. A table that is not in HDFS has none. */
type RemoteScans = ReadonlyMap<string, RemoteScan | undefined>;

/** Scans the run's remote tables on the cluster, and returns `createEventChecks`. */
export async function prepareEventChecks(run: EventsRunContext): Promise<Check[]> {
  const remoteScans = new Map<string, RemoteScan | undefined>();
  for (const table of run.hadoop ? run.tables : [])
    remoteScans.set(table.name, await scanRemoteTable(run, getTableFileName(table)));
  return createEventChecks(run, remoteScans);
}

/** The checks of a run's events: of its input, across its tables, and those of the table definitions. */
export function createEventChecks(run: EventsRunContext, remoteScans: RemoteScans = new Map()): Check[] {
  const context = createContext(run, remoteScans);
  return [
    ...createInputChecks(context),
    ...createChecks(context, {
      completeness: { ...completeness, ...recurring },
      validity,
      uniqueness,
      consistency: { ...consistency, ...activityConsistency, ...funnelConsistency, ...moneyConsistency },
      business,
    }),
    ...context.tableChecks.createRowChecks(run.tables),
  ];
}

function createContext(run: EventsRunContext, remoteScans: RemoteScans): CheckContext {
  const { directory, scratch, previous, plan, config, signal, outputDirectory } = run;
  const tables = new EventTableReader(directory);
  const tableChecks = new TableChecks(run);
  const totals = new TableTotals(tableChecks, plan.settings);
  const scannedTables = run.tables.filter(({ name }) => name !== 'users');
  for (const table of scannedTables) addRemoteScan({ tableChecks, totals }, table, remoteScans.get(table.name));
  const userScan = remoteScans.get('users');
  let userTotals = Array.isArray(userScan) ? mergeUserTotals(userScan.flatMap(({ users }) => users ?? [])) : undefined;
  const context: CheckContext = {
    get accounting() {
      return tables.accounting as Required<Accounting>;
    },
    tables,
    tableChecks,
    scannedTables,
    totals,
    users() {
      if (userScan instanceof Error) throw userScan;
      userTotals ??= computeUserTotals(join(directory, 'users.csv'), scratch, countUncountedEvents(context.accounting));
      return userTotals;
    },
    previous: previous && existsSync(join(previous, ACCOUNTING_FILE)) ? new EventTableReader(previous) : undefined,
    plan,
    config,
    signal,
    outputDirectory,
    limits: config.gate,
  };
  return context;
}
