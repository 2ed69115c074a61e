// One job folds the selected users twice: with the current files, and with those of the previous run. The shuffle keys,
// outputs and counter groups of the second have a prefix.
import type { JobResult } from '../../mapreduce/runner.ts';
import type { Task } from '../../mapreduce/step.ts';

export const PREVIOUS_PREFIX = 'previous_';

/** A task whose outputs and counters are those of the previous files. */
export function createPreviousTask(task: Task): Task {
  return {
    ...task,
    count: (group, name, amount) => task.count(PREVIOUS_PREFIX + group, name, amount),
    write: (lines, output) => task.write(lines, PREVIOUS_PREFIX + output),
  };
}

/** What such tasks wrote and counted, under the names that they used. */
export function getPreviousResult({ outputs, counters }: JobResult): JobResult {
  const removePrefix = <Value>(record: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(
      Object.entries(record).flatMap(([name, value]) =>
        name.startsWith(PREVIOUS_PREFIX) ? [[name.slice(PREVIOUS_PREFIX.length), value]] : [],
      ),
    );
  return { outputs: removePrefix(outputs), counters: removePrefix(counters) };
}
