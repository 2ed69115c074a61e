import type { Input } from '../mapreduce/io/input.ts';
import { createLineReader } from '../mapreduce/io/lines.ts';
import { formatDay } from '../support/days.ts';
import { InputError } from '../support/errors.ts';
import { EventBatch } from './batch.ts';
import { BATCH_MARKER, decodeBatch, MAX_BATCH_LINE_BYTES } from './batch-codec.ts';
import { LocalClock } from './clock.ts';
import { type CleanEvent, EventRecordFactory } from './event-record.ts';
import { splitLine } from './layout/split-line.ts';
import { ALL_BEHAVIORS } from './model.ts';

/** What a step `expects` when it reads the kept events. */
export const CLEAN_EVENTS = 'clean_events';

/**
 * Reads the kept events. `millrace run` and `millrace job run` clean the log first, and pass all mapped fields. In a
 * shell pipe it reads the five columns that `clean_events` writes.
 */
export function fromEvents(): Input<CleanEvent> {
  return {
    expects: CLEAN_EVENTS,
    maxLineBytes: MAX_BATCH_LINE_BYTES,
    open(push, { params }) {
      const clock = new LocalClock(params.timezone ?? 'UTC');
      const days = new Map<number, string>();
      const events = new EventBatch();
      let factory: EventRecordFactory | undefined;

      function readBatch(line: string): void {
        const { schema, dimensions, userIds, eventNames } = decodeBatch(line, events);
        clock.localize(events);
        factory ??= new EventRecordFactory(schema, dimensions);
        for (let row = 0; row < events.size; row++)
          push(factory.create(events, row, userIds[events.user[row]], eventNames));
      }

      function readFiveColumns(line: string): void {
        const [user, item, category, name, time, extra] = splitLine(line, ',') ?? [];
        const behavior = ALL_BEHAVIORS.find((candidate) => candidate === name);
        const ts = Number(time);
        if (!user || !behavior || !(ts > 0 && ts === ts >>> 0) || extra !== undefined)
          throw new InputError('A line is not a clean event. Put the job clean_events before this one.');
        const day = days.getOrInsertComputed(clock.getDay(ts), formatDay);
        push({ user, item, category, behavior, ts, day, name: behavior, microsecond: 0 });
      }

      return {
        map: createLineReader({}, (line) => {
          if (line.startsWith(BATCH_MARKER)) readBatch(line);
          else if (line !== '') readFiveColumns(line);
        }),
      };
    },
  };
}
