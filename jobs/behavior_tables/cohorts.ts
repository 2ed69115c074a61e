import { addMoney, formatDay, type Metric, SumTable } from 'millrace';
import { formatOptionalMoney } from './columns.ts';

const [USERS, REVENUE] = [0, 1];
const DAY_MILLISECONDS = 86_400_000;

/** By day: its month since 1970 plus one, or 0 until it is needed. */
const monthCache = new Int32Array(2 ** 16);

/** Each kind of period, with the number of a day's period and the first day of a period. 1970-01-05 was a Monday. */
const PERIODS = [
  { name: 'month', getPeriod: getMonth, getFirstDay: (month: number) => Date.UTC(1970, month) / DAY_MILLISECONDS },
  { name: 'week', getPeriod: (day: number) => ((day + 3) / 7) | 0, getFirstDay: (week: number) => week * 7 - 3 },
];

/** Users and their revenue, by the month or week in which they were first active and by the periods since. */
export const cohorts: Metric = {
  name: 'cohorts',
  columns: { period: 'text', cohort_start: 'day', period_offset: 'count', users: 'count', revenue: 'money' },
  key: ['period', 'cohort_start', 'period_offset'],
  verifiers: ['spark'],
  createFold() {
    const tables = PERIODS.map(() => new SumTable(3));
    return {
      addUser({ activeDays, dailyRevenue }) {
        for (let kind = 0; kind < PERIODS.length; kind++) {
          const { getPeriod } = PERIODS[kind];
          const table = tables[kind];
          const cohort = getPeriod(activeDays[0]);
          let previous = -1;
          for (const day of activeDays) {
            const period = getPeriod(day);
            if (period === previous) continue;
            const offset = table.getOffset(cohort, period);
            table.sums[offset + USERS]++;
            previous = period;
          }
          for (const [day, revenue] of dailyRevenue) {
            const offset = table.getOffset(cohort, getPeriod(day));
            addMoney(table.sums, offset + REVENUE, revenue);
          }
        }
      },
      listEntries: () =>
        tables
          .values()
          .flatMap((table, kind) => table.listEntries((cohort, period) => [kind, cohort, period - cohort])),
    };
  },
  *finish({ entries, settings }) {
    for (const [[kind, cohort, offset], sums] of entries) {
      const { name, getFirstDay } = PERIODS[Number(kind)];
      yield [
        name,
        formatDay(getFirstDay(Number(cohort))),
        offset,
        sums[USERS],
        formatOptionalMoney(settings, sums, REVENUE),
      ];
    }
  },
};

function getMonth(day: number): number {
  if (monthCache[day] === 0) {
    const date = new Date(day * DAY_MILLISECONDS);
    monthCache[day] = (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth() + 1;
  }
  return monthCache[day] - 1;
}
