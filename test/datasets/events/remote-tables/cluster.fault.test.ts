// Runs whose per-user tables exceed hadoop.maxCsvGigabytes.
import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../../../support/cli.ts';
import { ownClusterEnv } from '../../../support/cluster.ts';
import { readRunRecord } from '../../../support/shop.ts';
import { hdfs, hdfsRoot, listHdfsNames } from '../../../support/yarn.ts';
import { EXPORT_CONFIG, EXPORT_HEADER } from '../checks/support.ts';
import { findStoredIds } from '../erase/cluster-support.ts';
import { BASE_CONFIG, createProject, formatLog, PERSON, USER_CODE } from '../erase/support.ts';
import { readFailedChecks, readNewestRun } from '../warehouse/support.ts';
import { EXPORT_FILES, readCsvAsJsonLines, VISITS_METRIC } from './support.ts';

const TABLES = ['users', 'customers', 'metrics/visits'];
const toPath = (address) => address.replace('hdfs://', '');

function createShop(name, config = {}) {
  const hadoop = { folder: `${hdfsRoot}/${name}`, maxCsvGigabytes: 0 };
  const files = {
    ...EXPORT_FILES,
    'visits.ts': VISITS_METRIC,
    'millrace.yaml': JSON.stringify({ ...EXPORT_CONFIG, input: 'logs', metrics: ['visits.ts'], hadoop, ...config }),
  };
  const project = createProject(files, ownClusterEnv);
  const tryCommand = (...args) => runMillrace(args, { cwd: project.cwd, env: ownClusterEnv });
  async function runLocally() {
    const outputDirectory = createDirectory();
    await project.runCommand('run', '--engine', 'local', '--out', outputDirectory);
    return outputDirectory;
  }
  return { ...project, tryCommand, runLocally, root: hadoop.folder };
}

async function readLines(address) {
  const parts = await Promise.all((await hdfs.list(toPath(address))).map(({ path }) => hdfs.read(path)));
  return parts.join('').split('\n').slice(0, -1).sort();
}

async function expectLocalTables({ dataSets }, localOutputDirectory, tables = TABLES) {
  expect(Object.keys(dataSets.events.remoteTables).sort()).toEqual(tables.map((name) => `${name}.csv`).sort());
  for (const [file, address] of Object.entries(dataSets.events.remoteTables))
    expect(await readLines(address)).toEqual(readCsvAsJsonLines(join(localOutputDirectory, 'latest', file)));
}

test("the gate checks the tables in HDFS, compares them with Spark's, and fails on a fault in one row", async () => {
  const { runCommand, tryCommand, runLocally, outputDirectory } = createShop('gate');
  await runCommand('run', '--until', 'gate');
  const [run, local] = [readNewestRun(outputDirectory), await runLocally()];
  await expectLocalTables(run, local);
  expect(run.checks).toEqual(expect.arrayContaining(readRunRecord(local, 'latest').checks));
  expect(run.checks).toContainEqual(expect.objectContaining({ name: 'spark_users', actual: '20 equal rows' }));
  expect(run.checks).toContainEqual(expect.objectContaining({ name: 'spark_customers', actual: '10 equal rows' }));
  expect(['users.csv', 'engines/spark/users.csv'].filter((file) => existsSync(join(run.directory, file)))).toEqual([]);

  const faults = {
    'users.csv': [/("u1",.*"active_days":)"4"/, '$1"0"'],
    'customers.csv': [/^.*"u4".*\n/m, '$&$&'],
    'metrics/visits.csv': [/"Events":"1"/, '"Events":"0"'],
  };
  for (const [file, fault] of Object.entries(faults)) {
    const [{ path }] = await hdfs.list(toPath(run.dataSets.events.remoteTables[file]));
    await hdfs.write(path, String(await hdfs.read(path)).replace(...fault));
  }
  expect(await tryCommand('run', '--resume')).toMatchObject({ exitCode: 1 });
  expect(readFailedChecks(outputDirectory)).toEqual({
    user_rows_possible: '1 impossible row',
    user_totals_agree: '1 difference',
    keys_unique: '1 repeated key',
    customers_match_orders: expect.stringContaining('differences'),
    metric_visits_has_events: '1 invalid row',
    spark_users: 'users, user_id u1, column active_days: typescript has 0, spark has 4',
    spark_customers: 'customers, user_id u4: typescript has 2 rows, spark has one row',
  });
  expect(existsSync(join(outputDirectory, 'latest'))).toBe(false);
});

test('the lake loads the tables from HDFS, and local commands name the setting and the address', async () => {
  const { runCommand, tryCommand, runLocally, readOutput, outputDirectory } = createShop('lake', { skip: ['hive'] });
  const { stderr } = await runCommand('run');
  const [run, local] = [readNewestRun(outputDirectory), await runLocally()];
  const address = run.dataSets.events.remoteTables['users.csv'];
  const message = `users is larger than hadoop.maxCsvGigabytes, so it has no CSV file. It is in ${address},`;
  for (const text of [stderr, readOutput('latest/report.html')]) expect(text).toContain(message);
  expect(stderr).not.toContain('Could not');
  expect(run.wholeDays).toEqual(readRunRecord(local, 'latest').wholeDays);

  for (const table of ['users', 'customers', 'visits']) {
    const query = ['sql', `select * from ${table} order by 1`];
    const expected = await runCommand(...query, '--engine', 'local', '--out', local);
    expect((await runCommand(...query)).stdout).toBe(expected.stdout);
  }
  await expectLocalTables(run, local);
  for (const command of [
    ['sql', 'from users', '--engine', 'local'],
    ['export', '--format', 'xlsx'],
  ])
    expect(await tryCommand(...command)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  await runCommand('export', '--format', 'xlsx', '--exclude', 'users,customers,visits');
  await runCommand('sql', 'from daily', '--engine', 'local');
});

test('an incremental run is right on either side of the limit, and retention removes the tables', async () => {
  const { runCommand, tryCommand, runLocally, cwd, outputDirectory, root } = createShop('runs');
  async function runWithNewBuyer(user, maxCsvGigabytes) {
    const config = { ...EXPORT_CONFIG, input: 'logs', skip: ['hive'], keep: 2 };
    writeFileSync(join(cwd, 'millrace.yaml'), JSON.stringify({ ...config, hadoop: { folder: root, maxCsvGigabytes } }));
    const row = `${user},${user},purchase,2024-03-04T12:00:00Z,i1,c1,5.00,1,${user},phone\n`;
    writeFileSync(join(cwd, `logs/${user}.csv`), EXPORT_HEADER + row);
    const { stderr } = await runCommand('run');
    return { ...readNewestRun(outputDirectory), stderr };
  }
  // Of the two built-in tables, only `users` exceeds this.
  const limit = 800e-9;
  await runWithNewBuyer('first', 1);
  const large = await runWithNewBuyer('second', limit);
  expect(large.reuse).toEqual({ reusedFileCount: 3, readFileCount: 1 });
  expect(large.stderr).toContain('each run recomputes all users');
  await expectLocalTables(large, await runLocally(), ['users']);
  const address = large.dataSets.events.remoteTables['users.csv'];
  expect((await runCommand('runs', 'diff')).stdout).toMatch(
    new RegExp(`customers +11 +12 .*Not compared.*${address}`, 's'),
  );

  const small = await runWithNewBuyer('third', 1);
  expect(small.reuse).toEqual({ reusedFileCount: 4, readFileCount: 1 });
  const expectedUsers = readCsvAsJsonLines(join(await runLocally(), 'latest/users.csv'));
  expect(readCsvAsJsonLines(join(small.directory, 'users.csv'))).toEqual(expectedUsers);
  await runCommand('runs', 'rollback');
  expect((await runCommand('sql', 'select count(*) as n from users')).stdout).toBe('n\n22');
  await runCommand('runs', 'rollback', small.id);

  const path = toPath(address);
  await hdfs.rename(path, `${path}-moved`);
  expect((await tryCommand('runs', 'rollback')).stderr).toContain(`its table ${address} is gone`);
  expect((await runWithNewBuyer('fourth', 1)).reuse).toMatchObject({ foldedIdCount: 1 });
  expect(await listHdfsNames(dirname(dirname(path)))).toEqual([]);
});

test('a person is erased from the tables in HDFS, after an interrupted erasure too', async () => {
  const root = `${hdfsRoot}/erase`;
  const config = `${BASE_CONFIG}metrics: [visits.ts]\nskip: [hive]\nhadoop: { folder: ${root}, maxCsvGigabytes: 0 }`;
  const files = { 'millrace.yaml': config, 'visits.ts': USER_CODE['visits.ts'], 'logs/1.csv': formatLog() };
  const { runCommand, outputDirectory } = createProject(files, ownClusterEnv);
  await runCommand('run');
  const { remoteTables } = readNewestRun(outputDirectory).dataSets.events;
  const addresses = TABLES.map((name) => remoteTables[`${name}.csv`]);
  const before = await Promise.all(addresses.map(readLines));
  for (const lines of before) expect(lines).toContainEqual(expect.stringContaining(PERSON));

  await hdfs.rename(toPath(addresses[0]), `${toPath(addresses[0])}.erased`);
  await hdfs.write(`${toPath(addresses[0])}-without-descriptor/part-00000`, PERSON);
  await runCommand('erase', PERSON);
  expect(await findStoredIds(root, outputDirectory)).toEqual([]);
  const expected = before.map((lines) => lines.filter((line) => !line.includes(PERSON)));
  expect(await Promise.all(addresses.map(readLines))).toEqual(expected);
  const { stdout } = await runCommand('sql', "select user_id from customers where user_id < 'user' order by 1");
  expect(stdout).toBe('user_id\ncolleague');
});
