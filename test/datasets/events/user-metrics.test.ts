// The tests share one output directory, and run in order.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATASETS } from '../../../src/cli/datasets.ts';
import { createCustomChartsView } from '../../../src/datasets/events/user-metrics/report.ts';
import { listHistory } from '../../../src/pipeline/runs/history.ts';
import { queryDirectory } from '../../../src/pipeline/sql/local.ts';
import { createDirectory, runMillrace } from '../../support/cli.ts';

const LOG = `user_id,item_id,event,time,price,device
007,a,view,1709290000,,phone
007,a,buy,1709290060,2.5,phone
007,a,buy,1709290060,2.5,phone
u2,b,buy,1709380000,0.105,=tv
`;
const SPENDING = `import { defineMetric } from 'millrace';
import { MAX_SPEND } from './limits.ts';

export default defineMetric({
  name: 'spending',
  columns: { device: 'text', spend: 'money' },
  key: ['device'],
  mapUser(events, emit) {
    for (const { amount, dimensions, user } of events) {
      if (MAX_SPEND < 0 && user === 'u2') throw new RangeError('no limit');
      emit({ device: dimensions.device, spend: amount });
    }
  },
  checks: { bounded: (row) => row.spend < MAX_SPEND },
  chart: { kind: 'bars', column: 'spend', title: '<Spend>' },
});`;
const VISITS = `import { defineMetric } from 'millrace';
export default defineMetric({
  name: 'visits',
  columns: { user_id: 'text', first_day: 'day', events: 'count' },
  key: ['user_id'],
  userColumn: 'user_id',
  mapUser: (events, emit) => emit({ first_day: events[0].day, events: events.length }),
});`;
const USER_COUNT = `export default {
  name: 'user_count',
  columns: { day: 'day', users: 'count' },
  key: ['day'],
  chart: { kind: 'trend', columns: ['users'] },
  createFold() {
    let count = 0;
    return { addUser: () => count++, listEntries: () => [[['2024-03-01'], [count]]] };
  },
  finish: ({ entries }) => Array.from(entries, ([key, sums]) => [...key, ...sums]),
};`;
const cwd = createDirectory({
  'millrace.yaml': 'out: out\ndimensions: {device: device}\nmetrics: [spending.ts, visits.ts, user-count.ts]',
  'log.csv': LOG,
  'spending.ts': SPENDING,
  'visits.ts': VISITS,
  'user-count.ts': USER_COUNT,
  'limits.ts': 'export const MAX_SPEND = 10;',
});
const latest = join(cwd, 'out/latest');
const run = () => runMillrace(['run', 'log.csv'], { cwd });
const setMaxSpend = (value) => writeFileSync(join(cwd, 'limits.ts'), `export const MAX_SPEND = ${value};`);
const query = async (sql) => (await Array.fromAsync((await queryDirectory(latest, DATASETS, sql)).rows)).map(String);

test('metrics are published as typed tables', async () => {
  const { exitCode, stderr } = await run();
  expect(exitCode, stderr).toBe(0);
  expect(await query('select *, typeof(spend) from spending')).toEqual([
    '=tv,0.11,DECIMAL(38,2)',
    'phone,2.50,DECIMAL(38,2)',
  ]);
  expect(await query('select user_id, first_day + 1, events from visits order by 1')).toEqual([
    '007,2024-03-02,2',
    'u2,2024-03-03,1',
  ]);
  expect(await query('from user_count')).toEqual(['2024-03-01,2']);
  const checks = listHistory(join(cwd, 'out'))[0].checks.filter(({ name }) => name.startsWith('metric_'));
  expect(checks.map(({ name, status }) => `${name} ${status}`)).toEqual([
    'metric_spending_bounded passed',
    'metric_user_count_cells_valid passed',
    'metric_user_count_keys_unique passed',
  ]);
});

test('the report has their charts', () => {
  expect(createCustomChartsView(latest).charts).toMatchObject({
    'metric-spending': {
      kind: 'bars',
      bars: [
        { name: 'phone', label: '2.50' },
        { name: '=tv', value: 0.11 },
      ],
    },
    'metric-user_count': { kind: 'trend', labels: ['2024-03-01'], series: [{ name: 'users', values: [2] }] },
  });
  expect(readFileSync(join(latest, 'report.html'), 'utf8')).toMatch(/&lt;Spend&gt;.*data-chart="metric-spending"/s);
});

test('unchanged code is not built again, and a rollback restores the tables', async () => {
  const getBuildTime = () => statSync(join(cwd, 'out/.state/cache/metrics/build')).mtimeMs;
  const buildTime = getBuildTime();
  writeFileSync(join(cwd, 'log.csv'), `${LOG}u3,b,buy,1709380000,1,phone\n`);
  expect((await run()).exitCode).toBe(0);
  expect(getBuildTime()).toBe(buildTime);
  expect(await query('select sum(spend) from spending')).toEqual(['3.61']);
  await runMillrace(['runs', 'rollback'], { cwd, reject: true });
  expect(await query('select sum(spend) from spending')).toEqual(['2.61']);
});

test('a change in an imported file is noticed, and a failed check stops publishing', async () => {
  setMaxSpend(1);
  expect(await run()).toMatchObject({ exitCode: 1 });
  expect(listHistory(join(cwd, 'out'))[0].checks).toContainEqual(
    expect.objectContaining({
      name: 'metric_spending_bounded',
      status: 'failed',
      detail: expect.stringContaining('phone'),
    }),
  );
  expect(await query('select sum(spend) from spending')).toEqual(['2.61']);
});

test('an error gives the TypeScript line and the user id', async () => {
  setMaxSpend(-1);
  expect(await run()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/spending failed for the user "u2": RangeError: no limit\n.*spending\.ts:10:/),
  });
});

test("a metric with a built-in table's name is refused", async () => {
  writeFileSync(join(cwd, 'visits.ts'), VISITS.replace("'visits'", "'Revenue'"));
  expect(await run()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('visits.ts: there is a built-in table revenue already'),
  });
});

test('a file that exports no metric is refused by name', async () => {
  writeFileSync(join(cwd, 'visits.ts'), 'export default {};');
  expect(await run()).toMatchObject({
    exitCode: 2,
    stderr: 'millrace: visits.ts must export the result of defineMetric, or a Metric, as its default.',
  });
});
