// The tests share one output directory, and run in order.
import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATASETS } from '../../../src/cli/datasets.ts';
import { listHistory } from '../../../src/pipeline/runs/history.ts';
import { queryDirectory } from '../../../src/pipeline/sql/local.ts';
import { createDirectory, runMillrace } from '../../support/cli.ts';

const TITLE = '=a,"b"\r\n水';
const lines = [
  { sku: 'a', price: 1.25, quantity: 2 },
  { sku: 'b', price: 3 },
];
const PURCHASE = { user: '007', event: 'Buy', time: '2024-03-01T23:30:00.25Z', device: TITLE, lines };
const formatLog = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const CONFIG = `out: out
source: shop
sources:
  shop:
    columns: { user: user, behavior: event, time: time, item: 'lines.sku', price: 'lines.price', quantity: 'lines.quantity' }
    behaviors: { view: pv, buy: buy }
    dimensions: { device: device }
`;
const createJob = (name, input, body) =>
  `import { fromCsv, fromEvents, fromText, job, toCsv } from 'millrace';
   export default job('${name}').read(${input}).map(${body}).write(toCsv(['value']));`;
const cwd = createDirectory({
  'millrace.yaml': `${CONFIG}
jobs: [rejected.ts, revenue.ts, { file: costs.ts, input: costs.csv }, { file: others.ts, input: other.jsonl }]
models: [margins.sql, doubled.sql]
checks: [doubling.sql, { file: phones.sql, level: soft }]`,
  'log.jsonl': formatLog(PURCHASE, PURCHASE, { user: 'u2', event: 'view', time: '2024-03-01T10:00:00Z' }),
  'other.jsonl': formatLog({ ...PURCHASE, user: 'other' }),
  'costs.csv': 'sku,cost\na,1\n',
  'rejected.ts': createJob('rejected', 'fromText()', '(line) => ({ value: line })'),
  'revenue.ts': createJob('revenue', 'fromEvents()', '({ user }) => ({ value: user })'),
  'costs.ts': createJob('costs', 'fromCsv({ sku: String, cost: Number })', '({ cost }) => ({ value: cost })'),
  'others.ts': createJob('others', 'fromEvents()', '({ user }) => ({ value: user })'),
  'margins.sql': `select device, day, event_time, sum(amount) - any_value(value) as margin, count(*) as n, -1e-7::double as tiny
    from events, costs where behavior = 'buy' group by all; -- by device`,
  'doubled.sql': 'select 2 * margin as margin, [gross] as list from margins, builtin_revenue',
  'doubling.sql': 'select doubled.margin from doubled, margins where doubled.margin != 2 * margins.margin',
  'phones.sql': 'select user_id from events where device is null',
});
const latest = join(cwd, 'out/latest');
const write = (file, text) => writeFileSync(join(cwd, file), text);
const run = (...args) => runMillrace(['run', ...args], { cwd });
const sql = (query) => runMillrace(['sql', query, '--format', 'json'], { cwd });
const query = async (text) => (await Array.fromAsync((await queryDirectory(latest, DATASETS, text)).rows)).map(String);
const listSqlChecks = () => listHistory(join(cwd, 'out'))[0].checks.filter(({ name }) => name.startsWith('sql_'));

test('models read the staged tables, the events and earlier models, and are published with their types', async () => {
  const { exitCode, stderr } = await run('log.jsonl', '--timezone', 'Asia/Tokyo');
  expect(exitCode, stderr).toBe(0);
  expect(stderr).toContain('jobs/revenue.csv is the table revenue in SQL, and the built-in one is builtin_revenue.');
  expect(await query('from margins')).toEqual([`${TITLE},2024-03-02,2024-03-01 23:30:00.25,4.5000,1,-1e-7`]);
  expect(await query('select typeof(columns(*)) from margins')).toEqual([
    'VARCHAR,DATE,TIMESTAMP,DECIMAL(38,4),BIGINT,DOUBLE',
  ]);
  expect(await query('from doubled')).toEqual(['9.0000,[5.50]']);
  expect(listSqlChecks()).toMatchObject([
    { name: 'sql_doubling', level: 'hard', status: 'passed' },
    { name: 'sql_phones', level: 'soft', status: 'failed', detail: 'user_id = "u2".' },
  ]);
});

test("a listed job reads its own input or the run's five columns, and keeps a built-in view's name", async () => {
  expect(await query('from others')).toEqual(['other']);
  expect(await query('from rejected order by 1')).toEqual(['007,a,,buy,1709335800', 'u2,,,pv,1709287200']);
  expect(await query('select count(*) from builtin_rejected')).toEqual(['1']);
});

test("events are read only for a query that names the table, with the run's settings", async () => {
  write('millrace.yaml', 'out: out\ntimezone: UTC\ndeduplicate: false');
  expect((await sql('select sum(events) from daily_events')).exitCode).toBe(0);
  expect(existsSync(join(cwd, 'out/.state/cache/views'))).toBe(false);
  const { stdout, stderr } = await sql('from Events order by user_id');
  expect(JSON.parse(stdout || 'null'), stderr).toMatchObject([
    {
      user_id: '007',
      event_time: '2024-03-01 23:30:00.25',
      day: '2024-03-02',
      event_name: 'buy',
      item_id: 'a',
      amount: 5.5,
      price: 1.25,
      quantity: 2,
      extra_lines: [{ item_id: 'b', category_id: null, price: 3, quantity: 1 }],
      device: TITLE,
    },
    { user_id: 'u2', behavior: 'pv', amount: null, extra_lines: null, device: null },
  ]);
});

test("after a rollback, events are that run's, or are refused if its input has changed", async () => {
  write('millrace.yaml', CONFIG);
  const listUsers = () => sql('select distinct user_id from events order by 1');
  expect((await run('other.jsonl')).exitCode).toBe(0);
  expect(JSON.parse((await listUsers()).stdout)).toEqual([{ user_id: 'other' }]);
  await runMillrace(['runs', 'rollback'], { cwd, reject: true });
  expect(JSON.parse((await listUsers()).stdout)).toEqual([{ user_id: '007' }, { user_id: 'u2' }]);

  rmSync(join(cwd, 'out/.state/cache'), { recursive: true });
  const log = join(cwd, 'log.jsonl');
  const { atime, mtime } = statSync(log);
  writeFileSync(log, readFileSync(log, 'utf8').replace('u2', 'u3'));
  utimesSync(log, atime, mtime);
  expect(await listUsers()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('log.jsonl changed or disappeared'),
  });
});

test('a SQL check that returns rows or cannot run stops publishing', async () => {
  write('millrace.yaml', `${CONFIG}checks: [rows.sql, typo.sql, drop.sql]`);
  write('rows.sql', 'from range(7)');
  write('typo.sql', 'from dialy');
  write('drop.sql', 'drop view daily');
  expect((await run('log.jsonl')).exitCode).not.toBe(0);
  expect(listSqlChecks()).toMatchObject([
    { status: 'failed', actual: '7 rows' },
    { status: 'could_not_run', detail: expect.stringContaining('dialy') },
    { status: 'could_not_run', detail: expect.stringContaining('one select statement') },
  ]);
  expect(await query('from others')).toEqual(['other']);
});

test.for([
  ['models: [typo.sql]', /The model typo\.sql failed: .*dialy/],
  ['models: [run_history.sql]', /run_history\.sql: there is a built-in table run_history already/],
  ['models: [absent.sql]', /absent\.sql is missing/],
  ['models: [costs.sql]\njobs: [costs.ts]', /costs\.ts: there is a table costs already, from costs\.sql/],
])('the config %j is an error that names the file', async ([entries, message]) => {
  write('costs.sql', 'select 1');
  write('millrace.yaml', CONFIG + entries);
  expect(await run('log.jsonl')).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
});
