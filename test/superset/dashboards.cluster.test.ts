import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { signIn } from '../../bench/harness/superset.ts';
import { getAddresses } from '../../src/cluster/index.ts';
import { createPsqlCommand } from '../../src/cluster/services/postgres.ts';
import { runStep } from '../../src/cluster/supervisor/commands.ts';
import { executeTrino } from '../../src/engines/trino/client.ts';
import { getPackagePath } from '../../src/support/package-root.ts';
import { createDirectory } from '../support/cli.ts';
import { cluster, runMillraceOnCluster } from '../support/cluster.ts';
import { faultTest } from '../support/fault-test.ts';
import { createSnapshotFiles, generateShopLog, readRunRecord } from '../support/shop.ts';
import { createStoreFiles } from '../support/store.ts';
import { callSupersetApi, expectBehaviorCharts, expectSpotifyCharts, openSuperset } from '../support/superset.ts';

// The tests share their state, since each state of the lake takes seconds to load.
const { 'millrace.yaml': storeConfig, ...storeFiles } = createStoreFiles();
const cwd = createDirectory({
  // Its duplicates cause a warning, and its last day has one event.
  'first.csv': generateShopLog().repeat(2) + generateShopLog({ users: 2, firstDay: 4, days: 1 }).split('\n')[0],
  'store.yaml': storeConfig,
  ...storeFiles,
  ...createSnapshotFiles([{ name: 'Weir' }, { name: 'Leat' }]),
});
const out = join(cwd, 'out');
const superset = await openSuperset(out);
afterAll(() => superset[Symbol.asyncDispose]());

const api = (...request) => callSupersetApi(superset.page, ...request);
const list = async (kind) => (await api('GET', `${kind}/?q=(page_size:100)`)).result;

/** Runs a query on a dataset, as a chart does. */
async function queryDataset(name, query) {
  const { id } = (await list('dataset')).find(({ table_name }) => table_name === name);
  return (await api('POST', 'chart/data', { datasource: { id, type: 'table' }, queries: [query] })).result[0];
}

/** The query string that sets a dashboard's filters. Each has its `extraFormData` and its value, in Rison. */
function formatFilters(filters) {
  const entries = Object.entries(filters).map(
    ([name, data]) =>
      `NATIVE_FILTER-${name}:(id:NATIVE_FILTER-${name},extraFormData:${data.extra},filterState:(value:${data.value}))`,
  );
  return `?native_filters=${encodeURIComponent(`(${entries})`)}`;
}

const selectDays = (first, end) => ({ extra: `(time_range:'${first} : ${end}')`, value: `'${first} : ${end}'` });

async function succeed(...args) {
  const { exitCode, stderr } = await runMillraceOnCluster([...args, '--out', out], { cwd });
  expect(exitCode, stderr).toBe(0);
}

/** Changes `latest` without YARN. A query then updates the lake, and does not notify Superset. */
async function publish(...args) {
  await succeed(...args, '--engine', 'local');
  await succeed('sql', 'select 1');
  return readRunRecord(out, 'latest').rows.kept;
}

test('draws before the first run, and says that there is none', async () => {
  const charts = await superset.read('pipeline-health');
  expect(charts['Where the pipeline stands'].text).toContain('No run has been published yet');
  expect(charts['Runs, newest first'].rows).toEqual([]);
});

test('applies the date filter to the charts by day, and to no other', async () => {
  await publish('run', 'first.csv');
  const charts = await superset.read('behaviour', formatFilters({ dates: selectDays('2024-03-02', '2024-03-04') }));
  await expectBehaviorCharts(charts, out, ['2024-03-02', '2024-03-03']);
});

test('a warning is shown as such, in its check and in its run', async () => {
  const filters = [{ col: 'name', op: '==', val: 'few_duplicates' }];
  const results = await Promise.all([
    queryDataset('millrace_checks', { columns: ['status'], filters }),
    queryDataset('millrace_health', { columns: ['verdict'] }),
    queryDataset('millrace_runs', { columns: ['verdict'], metrics: ['passed_runs', 'not_passed'] }),
  ]);
  expect(results.flatMap(({ data }) => data)).toEqual([
    { status: 'warned' },
    { verdict: 'passed with warnings' },
    { verdict: 'passed with warnings', passed_runs: 1, not_passed: 0 },
  ]);
});

test('the datasets of absent tables are empty, and Spotify says that it has no run', async () => {
  const names = [
    'funnel_steps',
    'funnel_breakdowns',
    'products',
    'category_revenue',
    'breakdowns',
    'customer_segments',
  ];
  const countRows = { metrics: [{ expressionType: 'SQL', sqlExpression: 'count(*)', label: 'count' }] };
  const results = await Promise.all(names.map((name) => queryDataset(`millrace_${name}`, countRows)));
  expect(results.map(({ data }) => data)).toEqual(names.map(() => [{ count: 0 }]));
  expect((await queryDataset('millrace_spotify_run', { columns: ['run_id'] })).data).toEqual([
    { run_id: 'No run has published snapshots yet' },
  ]);
});

const queryEventCount = async () => {
  const { data, is_cached } = await queryDataset('millrace_daily', { metrics: ['events'] });
  return { events: data[0].events, cached: Boolean(is_cached) };
};

test('answers from the cache until a publish', async () => {
  await queryEventCount();
  expect(await queryEventCount()).toEqual({ events: 127, cached: true });
  const events = await publish('run', 'store.csv', '--config', 'store.yaml', '--spotify', 'snapshots');
  expect(await queryEventCount()).toEqual({ events, cached: false });
});

test("the shop's dashboard compares whole periods, and follows its filters", async () => {
  const value = { extra: '(filters:!((col:value,op:IN,val:!(phone))))', value: '!(phone)' };
  const charts = await superset.read('shop', formatFilters({ dates: selectDays('2024-01-01', '2024-01-03'), value }));
  const listValues = (title, ...columns) => charts[title].rows.map((row) => columns.map((name) => row[name]).join(' '));
  expect(charts.Revenue.text).toMatch(/28 Jan 2024\s+1,680.00\s+\+33.3%/);
  expect(['Orders', 'Session conversion', 'Active users'].map((title) => charts[title].text.split(/\n+/)[1])).toEqual([
    '42',
    '25.00%',
    '24',
  ]);
  expect(listValues('Revenue by day', 'total_revenue')).toEqual(['60', '60']);
  expect(listValues('Events and revenue by dimension', 'value', 'total_events', 'total_revenue')).toEqual([
    'phone 28 40',
  ]);
  expect(listValues('Top categories by revenue', 'category_id', 'total_revenue')).toEqual(['kettle 120']);
  expect(listValues('Cumulative revenue per user', 'week_offset', 'revenue_per_user').sort()).toEqual([
    '0 17.5',
    '1 52.5',
    '2 105',
    '3 175',
  ]);
  expect(listValues('Funnels', 'step', 'users', 'drop_off', 'median_time')).toEqual([
    'view 24 0 ',
    'cart 12 0.5 1 minute',
    'purchase 6 0.5 3 minutes',
  ]);
  expect(charts['Top products by revenue'].text).toMatch(/kettle\s+4,350.00\s+171/);
});

test('Spotify counts tracks where they have no popularity', async () => {
  await expectSpotifyCharts(await superset.read('spotify'), out);
});

test('a rollback replaces cached results', async () => {
  await publish('runs', 'rollback');
  expect(await queryEventCount()).toEqual({ events: 127, cached: false });
});

faultTest(
  'importing again restores what was deleted, duplicates nothing, and keeps what users made or edited',
  async () => {
    // The tests' cluster lasts, so an earlier run's changes are undone first.
    const reset = "delete from slices where slice_name like 'Mine %'; update slices set changed_on = created_on";
    const undo = () => runStep(cluster, 'superset', createPsqlCommand(cluster, 'superset', ['--command', reset]));
    await undo();
    onTestFinished(undo);
    const edited = (await list('chart')).find(({ slice_name }) => slice_name === 'Events');
    const [deleted] = (await api('GET', 'dashboard/pipeline-health/charts')).result;
    const mine = `Mine ${Date.now()}`;
    await api('POST', 'chart/', {
      slice_name: mine,
      viz_type: 'table',
      params: '{}',
      datasource_id: edited.datasource_id,
      datasource_type: 'table',
    });
    await api('PUT', `chart/${edited.id}`, { description: mine });
    await api('DELETE', `chart/${deleted.id}`);

    await succeed('dashboards', '--import');
    const shipped = (kind, name) =>
      globSync(`${kind}/**/*.yaml`, { cwd: getPackagePath('superset') }).map(
        (file) => parse(readFileSync(getPackagePath('superset', file), 'utf8'))[name],
      );
    for (const [kind, name, own] of [
      ['chart', 'slice_name', [mine]],
      ['dataset', 'table_name', []],
      ['dashboard', 'dashboard_title', []],
    ]) {
      expect((await list(kind)).map((item) => item[name]).sort()).toEqual(
        [...shipped(`${kind}s`, name), ...own].sort(),
      );
    }
    expect((await api('GET', `chart/${edited.id}`)).result.description).toBe(mine);
    const { result: onDashboard } = await api('GET', 'dashboard/pipeline-health/charts');
    expect(onDashboard.map(({ slice_name }) => slice_name)).toContain(deleted.slice_name);
  },
);

test('reads Trino as a user that cannot write', async () => {
  const [{ id }] = await list('database');
  const { data } = await api('POST', 'sqllab/execute/', {
    database_id: id,
    sql: 'select current_user u, current_schema s',
  });
  const session = { url: getAddresses(cluster).trino, user: data[0].u, schema: data[0].s };
  expect(await executeTrino(session, 'select count(*) from daily')).toEqual([[5]]);
  for (const sql of ['create table scribble (a int)', 'drop view daily', 'create schema hive.scribble']) {
    await expect(executeTrino(session, sql)).rejects.toThrow('Access Denied');
  }
});

test('Superset and Redis answer nobody without a password', async () => {
  expect((await fetch(`http://127.0.0.1:${cluster.ports.superset}/api/v1/chart/`)).status).toBe(401);
  const [answer] = await once(connect(cluster.ports.redis, '127.0.0.1').end('DBSIZE\r\n'), 'data');
  expect(String(answer)).toContain('NOAUTH');
});

test('signing out ends the session, also after the next sign-in', async () => {
  const { page } = superset;
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  const getStatus = async () =>
    (await fetch(`http://127.0.0.1:${cluster.ports.superset}/api/v1/me/`, { headers: { cookie } })).status;
  expect(await getStatus()).toBe(200);
  await page.request.get('/logout/', { maxRedirects: 0 });
  expect(await getStatus()).toBe(401);
  await signIn(page, superset.password);
  expect([await getStatus(), (await page.request.get('/api/v1/me/')).status()]).toEqual([401, 200]);
});
