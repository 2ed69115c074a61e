import { countByTime, DailySums, formatDay, type Metric } from 'millrace';
import { BEHAVIOR_COUNTS } from './columns.ts';

const [DAU, BUYERS] = [0, 1];

/** Active users, events and buyers, by local day. */
export const daily: Metric = {
  name: 'daily',
  columns: { day: 'day', dau: 'count', ...BEHAVIOR_COUNTS, buyers: 'count' },
  key: ['day'],
  verifiers: ['hive', 'spark'],
  createFold() {
    const events = countByTime('day');
    const users = new DailySums(2);
    return {
      addEvents: events.addEvents,
      addUser({ activeDays, buyDays }) {
        for (const day of activeDays) users.sums[users.getOffset(day) + DAU]++;
        for (const day of buyDays) users.sums[users.getOffset(day) + BUYERS]++;
      },
      *listEntries() {
        yield* users.listEntries();
        for (const [key, counts] of events.listEntries()) yield [key, [0, 0, ...counts]];
      },
    };
  },
  *finish({ entries }) {
    for (const [[day], [dau, buyers, pv, cart, fav, buy]] of entries)
      yield [formatDay(Number(day)), dau, pv, cart, fav, buy, buyers];
  },
};
