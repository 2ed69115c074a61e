import type { Job } from '../../mapreduce/step.ts';
import { sumBy } from '../../support/sum.ts';
import type { EventBatch } from '../batch.ts';
import { ANONYMOUS } from '../fields.ts';
import { ANONYMOUS_PREFIX } from '../identity/page-kinds.ts';
import { decodeId, IdTexts, NULL_ID } from '../ids.ts';
import type { BehaviorCounter } from '../metrics/behavior-counts.ts';
import { ALL_BEHAVIORS, REFUND, REJECTIONS } from '../model.ts';
import { addSums, countBehaviors } from '../row-statistics.ts';
import { createEventMapper, ROW_COUNTERS } from './event-mapper.ts';
import { STATISTICS } from './page-mapper.ts';
import { readTaskConfig } from './task-config.ts';

const [COMMA, ZERO] = Buffer.from(',0');
/** `escapeKey` never gives this. */
const STATISTICS_KEY = '\\statistics';
const NOT_IN_KEYS = /[\0-\r\\]/g;
const KEY_ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/**
 * A job that counts every valid event, with no shuffle of rows. `format` gives the output lines of one key, in which
 * backslashes, tabs and line ends are escaped.
 */
export function createCountingJob(
  name: string,
  createCounter: () => BehaviorCounter,
  format: (key: string, counts: number[]) => string,
): Job {
  return {
    name,
    steps: [
      {
        combines: true,
        outputs: [STATISTICS],
        mapper: (task, emit) =>
          createEventMapper(task, ({ schema }, clock) => {
            const userTexts = new IdTexts();
            const keptCounts = ALL_BEHAVIORS.map(() => 0);
            let counter = createCounter();
            const flush = (): void => {
              for (const [[key], counts] of counter.listEntries()) {
                emit(escapeKey(String(key)), counts.join());
                for (let behavior = 0; behavior < REFUND; behavior++) keptCounts[behavior] += counts[behavior];
              }
              counter = createCounter();
            };
            return {
              addEvents(events) {
                clock.localize(events);
                if (schema.hasAnonymousIds) nameAnonymousUsers(events, userTexts);
                counter.addEvents(events);
                // Not every counter counts `refund` and `other`, which a compact batch does not have.
                if (!events.isCompact) countBehaviors(events, keptCounts, REFUND);
                // Growing an array holds the old one beside the new.
                if (counter.getBytes() > task.memory / 2) flush();
              },
              finish(statistics) {
                flush();
                if (!readTaskConfig(task)) return;
                addSums(statistics.keptCounts, keptCounts);
                for (const rows of statistics.files.values()) {
                  rows.read = rows.valid + sumBy(REJECTIONS, (status) => rows[status]);
                  task.count(ROW_COUNTERS, 'kept', rows.valid);
                }
                emit(STATISTICS_KEY, JSON.stringify(statistics));
              },
            };
          }),
        reducer: (task) => ({
          reduce(key, values) {
            if (key === STATISTICS_KEY) {
              for (const value of values) task.write(`${value}\n`, STATISTICS);
              return;
            }
            const totals: number[] = [];
            for (const value of values) addSums(totals, parseCounts(value));
            task.write(format(key, totals));
          },
        }),
      },
    ],
  };
}

/** Without a shuffle no device is linked to a user. Afterwards, only the batch's users have their text. */
function nameAnonymousUsers(events: EventBatch, texts: IdTexts): void {
  const { user, slots, text, size } = events;
  texts.clear();
  for (let row = 0; row < size; row++) {
    const isAnonymous = user[row] === NULL_ID;
    user[row] = isAnonymous
      ? texts.encode(ANONYMOUS_PREFIX + decodeId(slots[ANONYMOUS][row], text))
      : texts.copy(user[row], text);
  }
  events.text = texts.words;
}

function escapeKey(key: string): string {
  return key.replace(
    NOT_IN_KEYS,
    (character) => KEY_ESCAPES[character] ?? `\\x0${character.charCodeAt(0).toString(16)}`,
  );
}

function parseCounts(value: Buffer): number[] {
  const counts = [0];
  for (let offset = 0; offset < value.length; offset++) {
    if (value[offset] === COMMA) counts.push(0);
    else counts[counts.length - 1] = counts[counts.length - 1] * 10 + value[offset] - ZERO;
  }
  return counts;
}
