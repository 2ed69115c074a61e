import type { Job, Task } from '../../mapreduce/step.ts';
import type { EventBatch } from '../batch.ts';
import { LocalClock } from '../clock.ts';
import { EXTRA_LINES } from '../fields.ts';
import { NULL_ID } from '../ids.ts';
import { LineExpander } from '../lines.ts';
import { ALL_BEHAVIORS } from '../model.ts';
import { addSums } from '../row-statistics.ts';
import { type GroupingContext, groupByUser, type UserReducer } from '../steps/group-by-user.ts';
import { STATISTICS } from '../steps/page-mapper.ts';
import { readTaskConfig, type TaskConfig } from '../steps/task-config.ts';
import { PREVIOUS_PREFIX } from '../store/previous.ts';
import { SEGMENT_OUTPUTS } from '../store/segment-format.ts';
import { writeEntries } from './entry-writer.ts';
import { type Fold, type Metric, selectMetrics } from './metric.ts';
import { UserAggregator } from './user-aggregator.ts';
import { UserRowWriter } from './user-rows.ts';

const MAX_FOLD_BYTES = 48 << 20;

/** A job that carries its metrics, for the driver to finish their tables. */
export interface TablesJob extends Job {
  metrics: readonly Metric[];
}

/** The job's output with a metric's entries. */
export function getEntriesOutput({ name }: Metric): string {
  return `${name}_entries`;
}

/** Whether `getEntriesOutput` gave the name. */
export function isEntriesOutput(output: string): boolean {
  return output.endsWith('_entries');
}

/** The job's output with a metric's rows for each user. */
export function getRowsOutput({ name }: Metric): string {
  return `${name}_rows`;
}

/** Whether `getRowsOutput` gave the name. */
export function isRowsOutput(output: string): boolean {
  return output.endsWith('_rows') && output !== SEGMENT_OUTPUTS.rows;
}

/** A job that runs all metrics in one scan and one shuffle. */
export function createTablesJob(name: string, metrics: readonly Metric[]): TablesJob {
  const foldOutputs = [
    ...metrics.map(getEntriesOutput),
    ...metrics.filter((metric) => 'userRows' in metric).map(getRowsOutput),
  ];
  const previousOutputs = [...foldOutputs, STATISTICS].map((output) => PREVIOUS_PREFIX + output);
  const outputs = [...foldOutputs, ...previousOutputs, ...Object.values(SEGMENT_OUTPUTS)];
  return {
    name,
    metrics,
    steps: [groupByUser({ outputs, reducer: (task, context) => createReducer(task, context, metrics) })],
  };
}

function createReducer(task: Task, context: GroupingContext, allMetrics: readonly Metric[]): UserReducer {
  const { schema, statistics, getUserId, eventNames } = context;
  const { settings } = readTaskConfig(task) as TaskConfig;
  const clock = new LocalClock(settings.timezone);
  const metrics = selectMetrics(allMetrics, settings);
  const writers = metrics.map((metric) => new UserRowWriter((lines) => task.write(lines, getRowsOutput(metric))));
  const createFold = (index: number): Fold =>
    metrics[index].createFold({ settings, eventNames, getUserId, rows: writers[index] });
  const folds = metrics.map((_, index) => createFold(index));
  const writeFold = (index: number): void =>
    writeEntries(folds[index].listEntries(), (line) => task.write(line, getEntriesOutput(metrics[index])));
  let userFolds = folds.filter((fold) => fold.addUser);
  const users = new UserAggregator(schema.hasMoney, (user) => {
    for (const fold of userFolds) fold.addUser?.(user);
  });
  const expander = schema.slots.includes(EXTRA_LINES) ? new LineExpander() : undefined;
  // See `countLines`. The gate compares these counts with the tables.
  const [firstLineCounts, extraLineCounts] = [0, 1].map(() => new Float64Array(2 * ALL_BEHAVIORS.length));
  const addLines = (lines: EventBatch, counts: Float64Array): void => {
    countLines(lines, counts);
    for (const fold of folds) fold.addLines?.(lines);
  };

  return {
    addEvents(events) {
      clock.localize(events);
      for (const fold of folds) fold.addEvents?.(events);
      addLines(events, firstLineCounts);
      expander?.expand(events, (lines) => addLines(lines, extraLineCounts));
      users.addEvents(events);
    },
    endPartition() {
      users.endUser();
      for (const [index, fold] of folds.entries()) {
        fold.endUsers?.();
        if ((fold.getBytes?.() ?? 0) < Math.min(MAX_FOLD_BYTES, task.memory / 8)) continue;
        writeFold(index);
        folds[index] = createFold(index);
        userFolds = folds.filter((other) => other.addUser);
      }
    },
    finish() {
      for (const index of folds.keys()) writeFold(index);
      for (const writer of writers) writer.flush();
      const count = ALL_BEHAVIORS.length;
      for (const counts of [firstLineCounts.subarray(0, count), firstLineCounts.subarray(count)])
        addSums(statistics.keptCounts, counts);
      for (const counts of [firstLineCounts, extraLineCounts])
        addSums(statistics.categoryLineCounts, counts.subarray(0, count));
    },
  };
}

/** Counts by behaviour the lines that have a category, and after them those that have none. */
function countLines({ behavior, category, size }: EventBatch, counts: Float64Array): void {
  const batchCounts = new Int32Array(counts.length);
  for (let row = 0; row < size; row++)
    batchCounts[behavior[row] + (category[row] === NULL_ID ? ALL_BEHAVIORS.length : 0)]++;
  for (let index = 0; index < counts.length; index++) counts[index] += batchCounts[index];
}
