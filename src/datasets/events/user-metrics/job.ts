// This module is part of the bundle that is built from a user's metrics.
import { EVENT_TABLES } from '../../../../jobs/behavior_tables/tables.ts';
import { createTablesJob, type TablesJob } from '../../../events/metrics/tables-job.ts';
import type { UserMetric } from '../../../events/user-metrics/definition.ts';
import { validateTable } from '../../../events/user-metrics/validate.ts';
import { InputError } from '../../../support/errors.ts';
import { toJobMetric } from './naming.ts';

/** The default export of that bundle. */
export interface UserTablesJob extends TablesJob {
  userMetrics: UserMetric[];
}

/** The job of the built-in tables and the user's metrics, which are the default exports of the named files. */
export function createUserTablesJob(exports: readonly [file: string, metric: UserMetric][]): UserTablesJob {
  const filesByName = new Map<string, string>();
  for (const [file, metric] of exports) {
    if (typeof metric?.createFold !== 'function' || typeof metric.finish !== 'function')
      throw new InputError(`${file} must export the result of defineMetric, or a Metric, as its default.`);
    validateTable(metric);
    const otherFile = filesByName.get(metric.name.toLowerCase());
    if (otherFile) throw new InputError(`${otherFile} and ${file} both define the table ${metric.name}. Rename one.`);
    filesByName.set(metric.name.toLowerCase(), file);
  }
  const userMetrics = exports.map(([, metric]) => metric);
  return { ...createTablesJob('behavior_tables', [...EVENT_TABLES, ...userMetrics.map(toJobMetric)]), userMetrics };
}
