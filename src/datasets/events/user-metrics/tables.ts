import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { UserMetric } from '../../../events/user-metrics/definition.ts';
import type { Check } from '../../../pipeline/gate/check.ts';
import { TableChecks } from '../../../pipeline/tables/checks.ts';
import { listSqlColumns, type StoredSchema, writeStoredSchema } from '../../../pipeline/tables/stored-schema.ts';
import { getTableFileName } from '../../../tables/lookup.ts';
import type { EventsRunContext } from '../context.ts';
import { addRemoteScan, scanRemoteTable } from '../remote-tables/scan.ts';
import { createMetricChecks } from './checks.ts';
import { loadUserMetrics } from './load.ts';
import { METRICS_DIRECTORY } from './naming.ts';

/** What a run stores about the table of a user's metric. */
export type MetricSchema = StoredSchema & Pick<UserMetric, 'key' | 'userColumn' | 'chart'>;

/** Creates the directory of the metrics' tables, without the files of an interrupted attempt. */
export function createMetricsDirectory({ directory }: EventsRunContext): void {
  rmSync(join(directory, METRICS_DIRECTORY), { recursive: true, force: true });
  mkdirSync(join(directory, METRICS_DIRECTORY), { recursive: true });
}

/** Stores each metric's definition beside its table. */
export async function writeMetricSchemas(context: EventsRunContext): Promise<void> {
  for (const metric of await listAppliedMetrics(context)) {
    const { key, userColumn, chart } = metric;
    const path = join(context.directory, METRICS_DIRECTORY, getTableFileName(metric));
    writeStoredSchema<MetricSchema>(path, { columns: listSqlColumns(metric), key, userColumn, chart });
  }
}

/** The gate's checks of the user's metrics. */
export async function createUserMetricChecks(context: EventsRunContext): Promise<Check[]> {
  const tableChecks = new TableChecks({ ...context, directory: join(context.directory, METRICS_DIRECTORY) });
  const checks: Check[] = [];
  for (const metric of await listAppliedMetrics(context)) {
    const metricChecks = createMetricChecks(metric, tableChecks);
    const file = `${METRICS_DIRECTORY}/${getTableFileName(metric)}`;
    if (metricChecks.length > 0) addRemoteScan({ tableChecks }, metric, await scanRemoteTable(context, file));
    checks.push(...metricChecks);
  }
  return checks;
}

async function listAppliedMetrics({ plan }: EventsRunContext): Promise<UserMetric[]> {
  return (await loadUserMetrics(plan)).filter((metric) => metric.appliesTo?.(plan.settings) ?? true);
}
