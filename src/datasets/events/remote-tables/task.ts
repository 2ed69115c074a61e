// What the jobs in `jobs/` and the driver share. Each job works on one table.
import { existsSync } from 'node:fs';
import { EVENT_TABLES } from '../../../../jobs/behavior_tables/tables.ts';
import type { Metric } from '../../../events/metrics/metric.ts';
import { type Job, MAX_LINE_BYTES, type Step, type Task } from '../../../mapreduce/step.ts';
import { getTableFileName } from '../../../tables/lookup.ts';
import type { UserTablesJob } from '../user-metrics/job.ts';
import { METRICS_DIRECTORY } from '../user-metrics/naming.ts';

/** The parameter with a job's options, as JSON. */
export const OPTIONS_PARAM = 'options';
/** The output to which each task writes one line of JSON for the driver. */
export const RESULTS_OUTPUT = 'results';
/** In a job's bundle: a copy of the program that has the user's metrics. */
export const METRICS_MODULE = 'metrics.mjs';

/** An id may fill an input line, and JSON escapes a control character as six. */
const MAX_ROW_BYTES = 8 * MAX_LINE_BYTES;

/** A job of one step, whose tasks may call `writeResult`. */
export function createTableJob(name: string, step: Step): Job {
  return { name, steps: [{ ...step, outputs: [RESULTS_OUTPUT], maxLineBytes: MAX_ROW_BYTES }] };
}

/** The options that the driver gave to `runTableJob`. */
export function readOptions<Options>(task: Task): Options {
  return JSON.parse(task.params[OPTIONS_PARAM]);
}

/** Sends a task's result to the driver. */
export function writeResult<Result>(task: Task, result: Result): void {
  task.write(`${JSON.stringify(result)}\n`, RESULTS_OUTPUT);
}

/** Inside a job's bundle: every metric, by the path of its CSV file in a run's directory. */
export async function loadMetricsByFile(): Promise<Record<string, Metric>> {
  const url = new URL(METRICS_MODULE, import.meta.url);
  const job: UserTablesJob | undefined = existsSync(url) ? (await import(url.href)).default : undefined;
  return Object.fromEntries([
    ...EVENT_TABLES.map((metric) => [getTableFileName(metric), metric]),
    ...(job?.userMetrics ?? []).map((metric) => [`${METRICS_DIRECTORY}/${getTableFileName(metric)}`, metric]),
  ]);
}
