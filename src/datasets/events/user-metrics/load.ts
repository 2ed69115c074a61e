import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EVENT_TABLES } from '../../../../jobs/behavior_tables/tables.ts';
import type { FinishContext, Metric, SumMetric } from '../../../events/metrics/metric.ts';
import type { UserMetric } from '../../../events/user-metrics/definition.ts';
import { createMetricError } from '../../../events/user-metrics/errors.ts';
import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import type { EventsPlan } from '../input/plan.ts';
import type { UserTablesJob } from './job.ts';
import { toJobMetric } from './naming.ts';

/** The user's metrics in a plan's bundle, under their own names. */
export async function loadUserMetrics({ metrics }: Pick<EventsPlan, 'metrics'>): Promise<UserMetric[]> {
  if (!metrics) return [];
  const job: UserTablesJob = (await import(pathToFileURL(join(metrics.bundle, 'mapper.mjs')).href)).default;
  return job.userMetrics;
}

/** The bundle that computes a plan's tables, and its metrics: the built-in ones, then the user's. */
export async function loadTablesJob(plan: EventsPlan): Promise<{ bundle: string; metrics: Metric[] }> {
  const userMetrics = (await loadUserMetrics(plan)).map((metric) =>
    'userRows' in metric
      ? toJobMetric(metric)
      : { ...toJobMetric(metric), finish: finishWithSourceLines.bind(null, metric) },
  );
  return {
    bundle: plan.metrics?.bundle ?? getBuiltInJobBundle('behavior_tables'),
    metrics: [...EVENT_TABLES, ...(userMetrics as Metric[])],
  };
}

function* finishWithSourceLines(metric: SumMetric, context: FinishContext): ReturnType<SumMetric['finish']> {
  try {
    yield* metric.finish(context);
  } catch (error) {
    // A failed system call, such as a write to a full disk, is not the metric's fault.
    throw error instanceof Error && 'syscall' in error ? error : createMetricError(metric.name, 'in finish', error);
  }
}
