import type { Metric } from '../../../events/metrics/metric.ts';

/** The directory of the tables of users' metrics, in a run's directory. */
export const METRICS_DIRECTORY = 'metrics';

/** Keeps a user's metric apart from a built-in one of the same name. No built-in name starts with it. */
const USER_PREFIX = 'user_';

/** A user's metric under the name that it has inside the job. */
export function toJobMetric(metric: Metric): Metric {
  const { name, columns, key, order } = metric;
  // The methods may be those of a class.
  const [createFold, finish, appliesTo] = [metric.createFold, metric.finish, metric.appliesTo].map((method) =>
    method?.bind(metric),
  );
  const kind = 'userRows' in metric ? { userRows: true } : {};
  return { name: USER_PREFIX + name, columns, key, order, ...kind, createFold, finish, appliesTo } as Metric;
}

/** The path in a run's directory of the table of one of the job's metrics. */
export function getMetricFileName({ name }: Metric): string {
  return name.startsWith(USER_PREFIX) ? `${METRICS_DIRECTORY}/${name.slice(USER_PREFIX.length)}.csv` : `${name}.csv`;
}
