// The verifiers as an existing cluster's engines, over several runs of one output directory.
import { realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { getJdbcClient, getToolPaths } from '../../../../src/cluster/index.ts';
import { createDirectory, runMillrace } from '../../../support/cli.ts';
import { cluster, existingClusterEnv, runMillraceOnCluster } from '../../../support/cluster.ts';
import { hdfs, hdfsRoot, queryResourceManager, waitUntil } from '../../../support/yarn.ts';
import {
  findWarehouseFile,
  queryViews,
  readDataLines,
  readFailedChecks,
  readNewestRun,
  runMillraceWithFault,
} from './support.ts';

const createLog = (days) =>
  Array.from({ length: 40 * days }, (_, row) => {
    const behavior = ['pv', 'pv', 'cart', 'buy', 'pv', 'fav', 'pv'][row % 7];
    return `${row % 53},1,${row % 3},${behavior},${1_700_000_000 + 43_200 * Math.floor(row / 20)}\n`.repeat(
      1 + (row % 2),
    );
  }).join('');

const { url, classPath, java } = getJdbcClient(cluster);
const warehouse = { hive: { url, classPath, java }, spark: { submit: getToolPaths(cluster).sparkSubmit } };
const settings = { deduplicate: false, timezone: 'Asia/Kathmandu', hadoop: { folder: hdfsRoot } };
const directory = createDirectory({
  'long.csv': createLog(60),
  'short.csv': createLog(3),
  'own.json': JSON.stringify(settings),
  'existing.json': JSON.stringify({ ...settings, warehouse }),
});
const outputDirectory = join(directory, 'out');

async function runOnExistingCluster(...args) {
  const flags = ['--out', outputDirectory, '--config', 'existing.json'];
  const { exitCode, stderr } = await runMillrace([...args, ...flags], { cwd: directory, env: existingClusterEnv });
  expect(exitCode, stderr).toBe(0);
}

async function expectViewsOfLatest() {
  const [daily, events, rows] = await queryViews(
    outputDirectory,
    ['ads.daily', 'dwd.events', 'ods.events'],
    'millrace_',
  );
  expect(rows).toHaveLength(events.length);
  expect(daily.map(String)).toEqual(readDataLines(join(outputDirectory, 'latest'), 'daily'));
  expect(new Set(events.map((event) => event[6]))).toEqual(new Set(daily.map(([day]) => day)));
}

/** Rewrites a run's list of ODS files in the format of version 0.1.0. */
async function downgradeManifest(runId) {
  const path = await findWarehouseFile(`${runId}/files.json`);
  await hdfs.write(
    path,
    JSON.stringify({ format: 1, folders: JSON.parse(String(await hdfs.read(path))).files.map(({ plain }) => plain) }),
  );
}

test('the views follow each run and a rollback, with no stale day', async () => {
  await runOnExistingCluster('run', 'long.csv');
  expect(readNewestRun(outputDirectory)).toMatchObject({ skipped: [], rows: { duplicate: 0, kept: 3600 } });
  await expectViewsOfLatest();
  const longRunId = basename(realpathSync(join(outputDirectory, 'latest')));

  await runOnExistingCluster('run', 'short.csv', '--skip', 'spark');
  await expectViewsOfLatest();

  await runOnExistingCluster('run', 'short.csv', '--skip', 'hive');
  expect(readNewestRun(outputDirectory).skipped).toEqual(['hive', 'spark']);
  await expect(expectViewsOfLatest()).rejects.toThrow('Table not found');

  await downgradeManifest(longRunId);
  await runOnExistingCluster('runs', 'rollback', longRunId);
  await expectViewsOfLatest();
});

const getOwnClusterArgs = (output) => [
  'run',
  join(directory, 'short.csv'),
  '--out',
  output,
  '--config',
  join(directory, 'own.json'),
];

test("a fault in Spark's code stops the run", async () => {
  const faultDirectory = join(directory, 'fault');
  const fault = ['spark/millrace_spark/activity.py', 'F.max("micros").alias', '(F.max("micros") + 1000000).alias'];
  expect((await runMillraceWithFault(fault, getOwnClusterArgs(faultDirectory))).exitCode).toBe(1);
  expect(readFailedChecks(faultDirectory)).toEqual({
    spark_users: expect.stringMatching(/^users, user_id \d+, column last_ts: /),
  });
});

test('a Spark that cannot run is exit 3, with its own error', async () => {
  const fault = ['spark/millrace_spark/activity.py', 'F.max("micros").alias', 'F.max("tick").alias'];
  const { exitCode, stderr } = await runMillraceWithFault(fault, getOwnClusterArgs(join(directory, 'broken')));
  expect(exitCode).toBe(3);
  expect(stderr).toMatch(/Spark could not run: .*UNRESOLVED_COLUMN.*`tick`/);
});

test('a killed run leaves neither engine running on YARN', async () => {
  const listRunningEngines = async () => {
    const { apps } = await queryResourceManager(
      `apps?states=ACCEPTED,RUNNING&applicationTypes=TEZ,SPARK&startedTimeBegin=${start}`,
    );
    return (apps?.app ?? []).map(({ applicationType }) => applicationType).sort();
  };
  const start = Date.now();
  const running = runMillraceOnCluster(getOwnClusterArgs(join(directory, 'killed')));
  await waitUntil(async () => expect(await listRunningEngines()).toEqual(['SPARK', 'TEZ']));
  running.kill('SIGKILL');
  await running;
  await waitUntil(async () => expect(await listRunningEngines()).toEqual([]));
});
