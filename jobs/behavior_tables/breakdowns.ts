import {
  addMoney,
  compareIds,
  formatDay,
  getDimensionSlot,
  getEventRevenue,
  hasMoney,
  IdDictionary,
  isTransaction,
  type Metric,
  NULL_ID,
  SumTable,
} from 'millrace';
import { formatOptionalMoney, NONE } from './columns.ts';
import { USERS_WITHIN_EVENTS } from './row-checks.ts';

const [EVENTS, USERS, REVENUE] = [0, 1, 2];

/** Events, users and revenue, by local day and each dimension's value. */
export const breakdowns: Metric = {
  name: 'breakdowns',
  columns: { day: 'day', dimension: 'text', value: 'text', events: 'count', users: 'count', revenue: 'money' },
  key: ['day', 'dimension', 'value'],
  verifiers: ['spark'],
  checks: {
    users_within_events: USERS_WITHIN_EVENTS,
  },
  appliesTo: ({ dimensions }) => dimensions.length > 0,
  createFold({ settings }) {
    const addsRevenue = hasMoney(settings);
    const values = new IdDictionary();
    const noValue = values.indexOfText(NONE);
    const tables = settings.dimensions.map(() => new SumTable(4));
    return {
      addEvents(events) {
        const { user, day, behavior, text, size } = events;
        for (const [dimension, table] of tables.entries()) {
          const codes = events.slots[getDimensionSlot(dimension)];
          let offset = 0;
          for (let row = 0; row < size; row++) {
            // Most events repeat the user, day and value of the one before.
            const isRepeat = row > 0 && user[row] === user[row - 1] && day[row] === day[row - 1];
            if (!isRepeat || compareIds(codes[row], text, codes[row - 1], text) !== 0) {
              offset = table.getOffset(day[row], codes[row] === NULL_ID ? noValue : values.indexOf(codes[row], text));
              table.sums[offset + USERS] += table.countUser(user[row]);
            }
            table.sums[offset + EVENTS]++;
            if (addsRevenue && isTransaction(behavior[row]))
              addMoney(table.sums, offset + REVENUE, getEventRevenue(events, row));
          }
        }
      },
      listEntries: () =>
        tables
          .values()
          .flatMap((table, dimension) =>
            table.listEntries((day, value) => [day, settings.dimensions[dimension], values.getText(value)]),
          ),
      getBytes: () => tables.reduce((total, table) => total + table.bytes, values.bytes),
    };
  },
  *finish({ entries, settings }) {
    for (const [[day, dimension, value], sums] of entries)
      yield [
        formatDay(Number(day)),
        dimension,
        value,
        sums[EVENTS],
        sums[USERS],
        formatOptionalMoney(settings, sums, REVENUE),
      ];
  },
};
