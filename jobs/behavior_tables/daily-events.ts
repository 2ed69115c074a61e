import { BATCH_ROWS, formatDay, type Metric, SumTable } from 'millrace';
import { USERS_WITHIN_EVENTS } from './row-checks.ts';

const [EVENTS, USERS] = [0, 1];

/** Events and users, by local day and event name. */
export const dailyEvents: Metric = {
  name: 'daily_events',
  columns: { day: 'day', event: 'text', events: 'count', users: 'count' },
  key: ['day', 'event'],
  verifiers: ['spark'],
  checks: {
    users_within_events: USERS_WITHIN_EVENTS,
  },
  createFold({ eventNames }) {
    const table = new SumTable(2);
    const runStarts = new Int32Array(BATCH_ROWS + 1);
    return {
      addEvents({ user, day, name, size }) {
        // Most events repeat the name, day and user of the one before, so each run of them is counted at once.
        let runCount = Math.min(size, 1);
        for (let row = 1; row < size; row++) {
          runStarts[runCount] = row;
          runCount += +(((name[row] ^ name[row - 1]) | (day[row] ^ day[row - 1]) | (user[row] ^ user[row - 1])) !== 0);
        }
        runStarts[runCount] = size;
        for (let run = 0; run < runCount; run++) {
          const start = runStarts[run];
          const offset = table.getOffset(day[start], name[start]);
          table.sums[offset + EVENTS] += runStarts[run + 1] - start;
          table.sums[offset + USERS] += table.countUser(user[start]);
        }
      },
      listEntries: () => table.listEntries((day, name) => [day, eventNames[name]]),
      getBytes: () => table.bytes,
    };
  },
  *finish({ entries }) {
    for (const [[day, name], sums] of entries) yield [formatDay(Number(day)), name, ...sums];
  },
};
