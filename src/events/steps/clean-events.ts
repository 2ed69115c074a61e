import { quoteCell } from '../../formats/csv/format.ts';
import type { Step } from '../../mapreduce/step.ts';
import type { EventBatch } from '../batch.ts';
import { BatchEncoder } from '../batch-codec.ts';
import { decodeId } from '../ids.ts';
import { ALL_BEHAVIORS } from '../model.ts';
import { addSums, countBehaviors } from '../row-statistics.ts';
import { type GroupingContext, groupByUser } from './group-by-user.ts';
import { readTaskConfig } from './task-config.ts';

/** A step that writes the kept events, each user's together and in time order. */
export function cleanEvents(): Step {
  return groupByUser({
    reducer(task, context) {
      const config = readTaskConfig(task);
      const encoder = config?.writesBatches
        ? new BatchEncoder(context, config.settings.dimensions, (line) => task.write(line))
        : undefined;
      const keptCounts = ALL_BEHAVIORS.map(() => 0);
      return {
        addEvents(events) {
          countBehaviors(events, keptCounts);
          if (encoder) encoder.add(events);
          else task.write(formatFiveColumns(events, context));
        },
        finish: () => addSums(context.statistics.keptCounts, keptCounts),
      };
    },
  });
}

function formatFiveColumns(
  { user, item, category, behavior, ts, text, size }: EventBatch,
  context: GroupingContext,
): string {
  const formatId = (code: number): string | number => (code >= 0 ? code : quoteCell(decodeId(code, text)));
  let lines = '';
  let userId = '';
  for (let row = 0; row < size; row++) {
    if (row === 0 || user[row] !== user[row - 1]) userId = quoteCell(String(context.getUserId(user[row])));
    lines += `${userId},${formatId(item[row])},${formatId(category[row])},${ALL_BEHAVIORS[behavior[row]]},${ts[row]}\n`;
  }
  return lines;
}
