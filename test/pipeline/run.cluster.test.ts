// One output directory goes through a series of faults. Each test leaves the first test's result published.
import { globSync, readFileSync, readlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { getPackagePath } from '../../src/support/package-root.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { runMillraceOnCluster, runTool } from '../support/cluster.ts';
import { faultTest } from '../support/fault-test.ts';
import { createOrderLines, FILL_DOWN_CONFIG } from '../support/logs/order-lines.ts';
import { generateShopLog, readRunRecord } from '../support/shop.ts';
import { hdfs, hdfsRoot, listHdfsNames, listTaggedApplications, waitUntil } from '../support/yarn.ts';

const HEADER = 'user_id,item_id,category_id,behavior,ts\n';
const tag = crypto.randomUUID();
const properties = { 'mapreduce.job.tags': tag, 'mapreduce.input.fileinputformat.split.maxsize': 1500 };
const metrics = ['examples/metric.ts', 'bench/metrics/sessions.ts'].map((file) => getPackagePath(file));
const data = createDirectory({
  'millrace.yaml': JSON.stringify({ skip: ['hive', 'dbt'], metrics, hadoop: { folder: hdfsRoot, properties } }),
  'in/crlf.csv': `\ufeff${HEADER}${generateShopLog()}cut,line`.replaceAll('\n', '\r\n'),
  'in/packed.csv.gz': gzipSync(HEADER + generateShopLog({ firstDay: 3 })),
  'other.csv': generateShopLog({ users: 20 }),
  'hang.txt': 'hang\n',
});
const remote = `${hdfsRoot}/remote/no header.csv`;
const out = createDirectory();
const onCluster = (...args) => runMillraceOnCluster(args, { cwd: data });
const published = () => readlinkSync(join(out, 'latest'));
const sessions = () => listHdfsNames(`${hdfsRoot}/tmp`);

function readTables(directory) {
  const files = globSync(['*.csv', 'metrics/*.csv'], { cwd: join(directory, 'latest/'), exclude: ['rejected.csv'] });
  const tables = files.map((file) => {
    const lines = readFileSync(join(directory, 'latest', file), 'utf8').split('\n');
    // Rows for each user come in the order of the reducers.
    return [file, ['users.csv', 'metrics/sessions.csv'].includes(file) ? lines.sort() : lines];
  });
  return Object.fromEntries(tables);
}

/** Starts a job that never ends. Gives its command and its application, once that runs. */
async function startEndlessJob() {
  const before = (await listTaggedApplications(tag)).length;
  const probe = join(import.meta.dirname, '../mapreduce/fixtures/probe.ts');
  const command = onCluster('job', 'run', probe, '--input', 'hang.txt', '--output', join(createDirectory(), 'out'));
  const stateOf = async () => (await listTaggedApplications(tag))[before]?.finalStatus;
  await waitUntil(async () => expect((await listTaggedApplications(tag))[before]?.state).toBe('RUNNING'));
  return { command, stateOf };
}

test("headers, gzip and several splits, from here and from HDFS, give the local runner's tables", async () => {
  const [night, local] = [generateShopLog({ firstDay: 6, days: 2 }), createDirectory()];
  await hdfs.write(remote, night);
  const result = await onCluster('run', 'in', `hdfs://${hdfsRoot}/remote`, '--out', out);
  expect(result).toMatchObject({ exitCode: 0, stderr: expect.stringMatching(/http:.*application_\d+/) });
  await runMillrace(
    ['run', join(data, 'in'), createDirectory({ 'night.csv': night }), '--out', local, '--engine', 'local'],
    { cwd: data },
  );
  expect(readTables(out)['metrics/sessions.csv'].length).toBeGreaterThan(10);
  expect(readTables(out)).toEqual(readTables(local));
  expect(readRunRecord(out, 'latest').rows).toEqual(readRunRecord(local, 'latest').rows);
  expect(readRunRecord(out, 'latest').rows).toMatchObject({
    malformed: 1,
    duplicate: expect.toSatisfy((count) => count > 0),
  });
  const { id } = readRunRecord(out, 'latest');
  expect(await listTaggedApplications(`millrace-run-${id}`)).toMatchObject([
    { name: `millrace behavior_tables ${id}` },
  ]);
});

test('safe mode is named, and the published run stays', async () => {
  const before = published();
  await runTool('hdfs', ['dfsadmin', '-safemode', 'enter']);
  const result = await onCluster('run', 'other.csv', '--out', out).finally(() =>
    runTool('hdfs', ['dfsadmin', '-safemode', 'leave']),
  );
  expect(result).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('HDFS is in safe mode') });
  expect(published()).toBe(before);
});

test('a driver killed during an upload leaves no part of the file in the upload cache', async () => {
  const [before, lake] = [published(), await listHdfsNames(`${hdfsRoot}/lake`)];
  const large = join(createDirectory({ 'large.csv': generateShopLog({ users: 2000 }) }), 'large.csv');
  truncateSync(large, 1 << 30);
  const command = onCluster('run', large, '--out', out);
  await waitUntil(async () => {
    expect(await listHdfsNames(`${hdfsRoot}/tmp/${(await sessions())[0]}`)).toContainEqual(
      expect.stringMatching(/partial$/),
    );
  });
  command.kill('SIGKILL');
  await command;
  expect([published(), await listHdfsNames(`${hdfsRoot}/lake`)]).toEqual([before, lake]);
  expect(await sessions()).toHaveLength(1);
});

faultTest(
  'after a SIGKILL of the driver and its JVM, the next run cleans up; a SIGTERM needs no next run',
  async () => {
    const killed = await startEndlessJob();
    const { stdout } = await execa('ps', ['-o', 'pid=', '--ppid', String(killed.command.pid)]);
    const children = stdout.split('\n');
    killed.command.kill('SIGSTOP');
    for (const pid of [...children, killed.command.pid]) process.kill(Number(pid), 'SIGKILL');
    await killed.command;
    expect(await killed.stateOf()).toBe('UNDEFINED');

    const next = await startEndlessJob();
    expect(await killed.stateOf()).toBe('KILLED');
    next.command.kill('SIGTERM');
    expect(await next.command).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('Stopped by SIGTERM') });
    await waitUntil(async () => expect(await next.stateOf()).toBe('KILLED'));
    expect([await sessions(), await listHdfsNames(`${hdfsRoot}/leases`)]).toEqual([[], []]);
  },
);

faultTest('a file whose order lines are filled down is not split, and Hive and Spark agree on it', async () => {
  const cwd = createDirectory({
    'millrace.yaml': JSON.stringify({ ...FILL_DOWN_CONFIG, hadoop: { folder: hdfsRoot, properties } }),
    'orders.csv': createOrderLines(100),
  });
  const { exitCode, stderr } = await runMillraceOnCluster(['run', 'orders.csv', '--out', 'out'], { cwd });
  expect(exitCode, stderr).toBe(0);
  expect(readRunRecord(join(cwd, 'out'), 'latest')).toMatchObject({
    engine: 'hadoop',
    skipped: [],
    rows: { read: 300, kept: 225, ignored: 75 },
  });
});
