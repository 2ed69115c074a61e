import { expect, test } from 'vitest';
import { createBehaviorView } from '../../../../src/datasets/events/report/behavior.ts';
import { MAX_GROUPS, selectTop, sumGroups } from '../../../../src/datasets/events/report/rank.ts';
import { ReportSource } from '../../../../src/datasets/events/report/source.ts';
import { findWholeDays } from '../../../../src/datasets/events/report/whole-days.ts';
import { formatDay } from '../../../../src/support/days.ts';
import { createDirectory } from '../../../support/cli.ts';

const HOURS = Array.from({ length: 24 }, (_, hour) => hour);
const toSeconds = (time) => Date.parse(time) / 1000;
const formatCsv = (header, rows) => `${[header, ...rows].join('\n')}\n`;

/** The eight tables of a log that has `dailyUsers` buyers on each day from 2024-03-01, evenly over all hours. */
function createTables({ dailyUsers = [100, 100, 100], first = '2024-03-01T00:10Z', last = '2024-03-03T23:50Z' }) {
  return createDirectory({
    'daily.csv': formatCsv(
      'day,dau,pv,cart,fav,buy,buyers',
      dailyUsers.map((users, index) => `${formatDay(19_783 + index)},${users},0,0,0,${users},${users}`),
    ),
    'hourly.csv': formatCsv(
      'hour,pv,cart,fav,buy',
      HOURS.map((hour) => `${hour},0,0,0,10`),
    ),
    'users.csv': formatCsv('user_id,pv,cart,fav,buy,first_ts,last_ts,active_days,r_score,f_score,segment', [
      `a,0,0,0,2,${toSeconds(first)},${toSeconds(last)},2,3,3,buyer`,
    ]),
    'reach.csv': formatCsv('behavior,events,users,share_of_viewers', ['pv,0,0,', 'cart,0,0,', 'fav,0,0,', 'buy,9,9,']),
    'funnel.csv': formatCsv('step,users', ['viewed,0', 'interested,0', 'bought,0']),
    'categories.csv': formatCsv('category_id,pv,cart,fav,buy,conversion', []),
    'retention.csv': formatCsv('cohort_day,day_offset,users', ['2024-03-01,0,100', '2024-03-01,2,25']),
    'segments.csv': formatCsv('segment,users,avg_events,avg_buys', ['buyer,150,2.00,2.00']),
  });
}

test.each([
  ['whole days', {}, {}, '2024-03-01..2024-03-03'],
  ['an end at noon', { last: '2024-03-03T12:00Z' }, {}, '2024-03-01..2024-03-02'],
  ['a start at noon', { first: '2024-03-01T12:00Z' }, {}, '2024-03-02..2024-03-03'],
  ['a few events after the last midnight', { dailyUsers: [100, 100, 100, 2] }, {}, '2024-03-01..2024-03-03'],
  ['a run on the last day', {}, { startedAt: toSeconds('2024-03-03T23:55Z') }, '2024-03-01..2024-03-02'],
  [
    'a quiet evening of a small shop',
    { dailyUsers: [5, 5, 5], last: '2024-03-03T15:00Z' },
    {},
    '2024-03-01..2024-03-03',
  ],
  [
    'midnight in the zone of the run',
    { last: '2024-03-03T15:50Z' },
    { timezone: 'Asia/Shanghai' },
    '2024-03-02..2024-03-03',
  ],
])('finds the whole days, given %s', (_name, tables, settings, expected) => {
  const { first, last } = findWholeDays(new ReportSource(createTables(tables), { settings, dataSets: {} }));
  expect(`${formatDay(first)}..${formatDay(last)}`).toBe(expected);
});

test('copied tables keep the time zone of the run that computed them', () => {
  const dataSets = { events: { description: 'Source taobao, time zone Asia/Shanghai, no window' } };
  expect(new ReportSource('.', { settings: {}, dataSets }).settings.timezone).toBe('Asia/Shanghai');
});

test('eight tables of a source without views have no conversion, funnel or products', () => {
  const view = createBehaviorView(createTables({ dailyUsers: [100, 80, 100] }), { settings: {}, dataSets: {} });
  expect(view.links.map(({ id }) => id)).toEqual(['overview', 'cohorts', 'audience', 'activity']);
  expect(view.periods[0]).toMatchObject({
    days: 'Sun 3 Mar 2024',
    previousDays: 'Sat 2 Mar 2024',
    figures: [
      { name: 'Purchases', value: '100', previous: '80', change: { text: '▲ 25.0%', tone: 'better' } },
      { name: 'Active users', value: '100' },
    ],
  });
  expect(view.cohorts[0].retention.rows[0].cells.map(({ text }) => text)).toEqual(['0.0%', '25.0%']);
});

test('selectTop keeps the order of equal scores', () => {
  expect(selectTop(['a', 'ccc', 'bb', 'ddd', 'ee', ''], 3, (text) => text.length)).toEqual(['ccc', 'ddd', 'bb']);
});

test('sumGroups holds a bounded number of keys, with exact sums', () => {
  function* listEntries() {
    yield ['dropped, then large', [1]];
    for (let key = 0; key < 5 * MAX_GROUPS; key++) yield [String(key), [2]];
    yield ['dropped, then large', [50]];
  }
  const { groups, isPruned } = sumGroups(listEntries);
  expect([isPruned, groups.get('dropped, then large')]).toEqual([true, [51]]);
  expect(groups.size).toBeLessThanOrEqual(2 * MAX_GROUPS);
});
