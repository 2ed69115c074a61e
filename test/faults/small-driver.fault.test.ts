// A driver whose only writable disk is a small fraction of the input, and whose memory is capped.
import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { openS3Bucket } from '../../src/storage/s3.ts';
import { getPackagePath } from '../../src/support/package-root.ts';
import { createDirectory, isolatedEnv, runMillrace } from '../support/cli.ts';
import { ownClusterEnv } from '../support/cluster.ts';
import { createTestBucket } from '../support/minio.ts';
import { hdfs, hdfsRoot } from '../support/yarn.ts';

const DISK_BYTES = 16 << 20;
const HEAP_MEGABYTES = 64;
/** The limit of each process's private writable memory, of which an idle Node reserves about 600 MiB. */
const MEMORY_BYTES = 1152 << 20;
const bucketName = await createTestBucket();
const data = createDirectory({
  'millrace.yaml': JSON.stringify({ skip: ['hive', 'dbt'], hadoop: { folder: hdfsRoot } }),
  'many-users.yaml': JSON.stringify({
    skip: ['hive', 'dbt'],
    hadoop: { folder: `${hdfsRoot}/many-users`, maxCsvGigabytes: 0.001 },
  }),
  'count.ts': `import { fromParquet, job, sum, toCsv } from 'millrace';
    export default job('count').read(fromParquet({ columns: ['behavior'] })).map(() => ['rows', 1]).combine(sum).write(toCsv(['key', 'sum']));`,
});
const log = join(data, 'log.csv');
await runMillrace(['generate', '--rows', '5M', '--out', log]);

/** Runs the command with a small tmpfs as its output and temporary directory, and then prints the table `daily`. */
async function runSmallDriver(...args) {
  const disk = createDirectory();
  const script = `mount -t tmpfs -o size=${DISK_BYTES} tmpfs "$TMPDIR" && prlimit --data=${MEMORY_BYTES} "$@" &&
    if [ -e "$TMPDIR/latest" ]; then cat "$TMPDIR/latest/daily.csv"; fi`;
  const driver = [
    process.execPath,
    `--max-old-space-size=${HEAP_MEGABYTES}`,
    getPackagePath('dist/cli/main.mjs'),
    ...args,
  ];
  const unshareOptions = process.getuid() === 0 ? ['--mount'] : ['--mount', '--map-root-user'];
  const result = await execa('unshare', [...unshareOptions, 'sh', '-c', script, 'sh', ...driver], {
    cwd: data,
    reject: false,
    env: { ...isolatedEnv, ...ownClusterEnv, TMPDIR: disk, MILLRACE_OUT: disk },
  });
  if (result.failed) console.error(result.stderr);
  return result;
}

async function computeDailyLocally(input) {
  const out = createDirectory();
  await runMillrace(['run', input, '--out', out]);
  return readFileSync(join(out, 'latest/daily.csv'), 'utf8').trimEnd();
}

const listCache = async () => (await hdfs.list(`${hdfsRoot}/lake`)).map(({ path, modified }) => [path, modified]);

test('text in HDFS is read in place, and a job whose output is as large commits it there', async () => {
  expect(statSync(log).size).toBeGreaterThan(10 * DISK_BYTES);
  await hdfs.upload(log, `${hdfsRoot}/log.csv`);
  const input = `hdfs://${hdfsRoot}/log.csv`;
  expect(await runSmallDriver('run', input, '--engine', 'local')).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining(`The download of ${input} needs`),
  });
  expect(await runSmallDriver('run', input)).toMatchObject({ exitCode: 0, stdout: await computeDailyLocally(log) });

  const job = ['job', 'run', 'clean_events', '-i', input, '-o'];
  expect(await runSmallDriver(...job, `hdfs://${hdfsRoot}/clean`)).toMatchObject({ exitCode: 0 });
  await runMillrace([...job.with(4, log), join(data, 'clean.csv')]);
  expect(await hdfs.list(`${hdfsRoot}/clean`)).toMatchObject([
    { bytes: 0 },
    { bytes: statSync(join(data, 'clean.csv')).size },
  ]);
  expect(await listCache()).toEqual([]);
});

test('per-user tables that are larger than the disk stay in HDFS', async () => {
  const userCount = 1_000_000;
  const formatRow = (_, user) =>
    `user-${user},${user % 50},1,${user % 4 ? 'pv' : 'buy'},${user % 90}.50,${1_709_290_000 + user}\n`;
  const text = `user_id,item_id,category_id,behavior,price,ts\n${Array.from({ length: userCount }, formatRow).join('')}`;
  await hdfs.write(`${hdfsRoot}/users.csv`, text);
  const input = `hdfs://${hdfsRoot}/users.csv`;
  expect(await runSmallDriver('run', input)).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining('users_rows, which is within hadoop.maxCsvGigabytes, needs'),
  });
  const { stderr, ...result } = await runSmallDriver('run', input, '--config', 'many-users.yaml');
  expect(result).toMatchObject({ exitCode: 0, stdout: await computeDailyLocally(createDirectory({ 'a.csv': text })) });
  expect(stderr).not.toContain('Could not');
  const [{ bytes }] = await hdfs.list(/users is larger .* hdfs:\/\/(\S+),/.exec(stderr)[1]);
  expect(bytes).toBeGreaterThan(8 * DISK_BYTES);
});

test('S3 objects are streamed into HDFS, zstd and quoted line ends too, and only once', async () => {
  const text = readFileSync(log);
  const [first, second] = [3, 4].map((multiple) => text.indexOf('\n', multiple * DISK_BYTES) + 1);
  const files = {
    'plain.csv': text.subarray(0, first),
    compressed: zstdCompressSync(text.subarray(first, second)),
    'quoted.csv': 'user_id,item_id,category_id,behavior,ts\n"a\nb",2,3,pv,1511600000\n',
  };
  for (const [name, content] of Object.entries(files)) await openS3Bucket(bucketName).write(`/in/${name}`, content);
  const expected = { exitCode: 0, stdout: await computeDailyLocally(createDirectory(files)) };
  expect(await runSmallDriver('run', `s3://${bucketName}/in`)).toMatchObject(expected);
  const cached = await listCache();
  expect(cached).toHaveLength(4);
  expect(await runSmallDriver('job', 'run', 'daily_metrics', '-i', `s3://${bucketName}/in/[cp]*`)).toMatchObject({
    exitCode: 0,
  });
  expect(await listCache()).toEqual(cached);
});

test('Parquet files are converted once, and one that is larger than the disk in parts', async () => {
  const directory = join(data, 'parquet');
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(
    `copy (select *, least(user_id % 64, 2) as part from read_csv($1, names = ['user_id', 'item_id', 'category_id', 'behavior', 'ts']))
     to '${directory}' (format parquet, partition_by part)`,
    [log],
  );
  connection.closeSync();
  for (const file of globSync('*/*', { cwd: directory }))
    await hdfs.upload(join(directory, file), `${hdfsRoot}/parquet/${file}`);
  const input = `hdfs://${hdfsRoot}/parquet`;
  expect(await runSmallDriver('run', input)).toMatchObject({ exitCode: 0, stdout: await computeDailyLocally(log) });
  const cached = await listCache();
  expect(await runSmallDriver('run', input, '--until', 'plan')).toMatchObject({ exitCode: 0 });
  expect(await listCache()).toEqual(cached);

  const count = await runSmallDriver(
    'job',
    'run',
    'count.ts',
    '-i',
    `${input}/part=[01]`,
    '-o',
    `hdfs://${hdfsRoot}/count.csv`,
  );
  expect(count).toMatchObject({ exitCode: 0 });
  const rowCount = readFileSync(log, 'latin1')
    .match(/^\d+/gm)
    .filter((user) => user % 64 < 2).length;
  expect(String(await hdfs.read(`${hdfsRoot}/count.csv`))).toBe(`key,sum\nrows,${rowCount}\n`);
});
