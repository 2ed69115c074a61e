// Builds version 0.1.0 from the repository's history, lets it fill a cluster's home, and upgrades that home.
import { chmodSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openSupersetPage } from '../../bench/harness/superset.ts';
import { ensureStarted, findCluster, getAddresses } from '../../src/cluster/index.ts';
import { stopServices } from '../../src/cluster/supervisor/stop.ts';
import { executeTrino } from '../../src/engines/trino/client.ts';
import { getPackagePath } from '../../src/support/package-root.ts';
import { createDirectory, isolatedEnv } from '../support/cli.ts';
import { cluster as testCluster } from '../support/cluster.ts';
import { generateShopLog, readRunRecord } from '../support/shop.ts';
import { callSupersetApi } from '../support/superset.ts';

const RELEASED_COMMIT = 'cd67232';
const CHART_NAME = 'A chart of the user';

const home = mkdtempSync('/var/tmp/millrace-upgrade-');
const releasedRoot = createDirectory();
const cwd = createDirectory({
  'millrace.yaml': 'input: events\nout: results\n',
  'events/first.csv': generateShopLog(),
  'second.csv': generateShopLog({ firstDay: 3, days: 2 }),
});

/** Runs a script in which `millrace` is the build in `root`. */
async function runScript(root, script) {
  const prelude = 'millrace() { node "$ROOT/dist/cli/main.mjs" "$@"; }';
  const options = { cwd, env: { ...isolatedEnv, MILLRACE_HOME: home, ROOT: root } };
  return (await execa('bash', ['-euo', 'pipefail', '-c', `${prelude}\n${script}`], options)).stdout;
}

const runCurrent = (script) => runScript(getPackagePath(), script);
/** Counts the rows of `daily` in the schema that version 0.1.0 chose. */
async function countLakeDays() {
  const session = { url: getAddresses(findCluster(home)).trino, user: 'test', schema };
  return (await executeTrino(session, `select count(*) from iceberg.${schema}.daily`))[0][0];
}
const countPublishedDays = () => readFileSync(join(cwd, 'results/latest/daily.csv'), 'utf8').split('\n').length - 2;

let password = '';
let schema = '';

beforeAll(async () => {
  chmodSync(home, 0o700);
  // A small machine has memory for only one cluster.
  await stopServices(testCluster, [], () => {});
  await runScript(
    releasedRoot,
    `git -C '${getPackagePath()}' archive ${RELEASED_COMMIT} | tar -x -C "$ROOT"
    (cd "$ROOT" && npm ci --no-audit --no-fund)
    millrace cluster setup hadoop hive trino dbt superset --port-offset 11600
    millrace run
    millrace dashboards
    eval "$(millrace cluster env)"
    echo 'a file of the user' | hadoop fs -put - /kept.txt`,
  );
  password = await runScript(releasedRoot, 'millrace password superset');
  schema = await runScript(releasedRoot, "millrace sql 'select current_schema' | tail -1");
  await using superset = await openSupersetPage(findCluster(home), password);
  const { result: datasets } = await callSupersetApi(superset.page, 'GET', 'dataset/?q=(page_size:100)');
  await callSupersetApi(superset.page, 'POST', 'chart/', {
    slice_name: CHART_NAME,
    viz_type: 'table',
    params: '{}',
    datasource_id: datasets.find(({ table_name }) => table_name === 'millrace_daily').id,
    datasource_type: 'table',
  });
});

afterAll(async () => {
  if (findCluster(home)) await runCurrent('millrace cluster stop');
  rmSync(home, { recursive: true, force: true });
  await ensureStarted(testCluster, []);
});

test('set-up upgrades the running cluster in place, with its HDFS data and its lake', async () => {
  const script = 'millrace cluster setup >&2; eval "$(millrace cluster env)"; hadoop fs -cat /kept.txt';
  expect(await runCurrent(script)).toBe('a file of the user');
  expect(await countLakeDays()).toBe(countPublishedDays());
  const { stdout: processes } = await execa('ps', ['-e', '-ww', '-o', 'uid=,args=']);
  const services = processes.split('\n').filter((line) => line.includes(`${home}/software/`));
  expect(services.length).toBeGreaterThan(5);
  expect(services.filter((line) => Number.parseInt(line, 10) === 0)).toEqual([]);
});

test("the next run passes, and the user's chart shows it under the old password", async () => {
  const earlierDayCount = countPublishedDays();
  await runCurrent('mv second.csv events; millrace run');
  expect(readRunRecord(cwd, 'results/latest')).toMatchObject({ verdict: 'passed', engine: 'hadoop' });
  expect(countPublishedDays()).toBeGreaterThan(earlierDayCount);
  expect(await countLakeDays()).toBe(countPublishedDays());

  await using superset = await openSupersetPage(findCluster(home), password);
  const { result: charts } = await callSupersetApi(superset.page, 'GET', 'chart/?q=(page_size:100)');
  const { datasource_id: id } = charts.find(({ slice_name }) => slice_name === CHART_NAME);
  const query = { datasource: { id, type: 'table' }, queries: [{ columns: ['day', 'dau'] }] };
  const { result } = await callSupersetApi(superset.page, 'POST', 'chart/data', query);
  expect(result[0].data).toHaveLength(countPublishedDays());
});
