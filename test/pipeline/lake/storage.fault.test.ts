// The lake in MinIO, through the changes that move or remove its files. The tests share one output directory, and run in order.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getAddresses } from '../../../src/cluster/index.ts';
import { getSchemaSuffix } from '../../../src/engines/hadoop/schema-suffix.ts';
import { executeTrino } from '../../../src/engines/trino/client.ts';
import { readLatestRun } from '../../../src/pipeline/runs/history.ts';
import { openS3Bucket } from '../../../src/storage/s3.ts';
import { createDirectory } from '../../support/cli.ts';
import { cluster, runMillraceOnCluster } from '../../support/cluster.ts';
import { createTestBucket } from '../../support/minio.ts';

const bucket = await createTestBucket();
const directory = createDirectory({
  'log.csv': '1,1,1,pv,1700000000\n2,1,1,buy,1700000001\n3,1,1,pv,1700000002\n',
  'millrace.yaml': `keep: 2\nmodels: [custom.sql]\nlake: { location: "s3://${bucket}/a/b" }`,
});
const outputDirectory = join(directory, 'out');
const suffix = getSchemaSuffix(outputDirectory);

const queryTrino = (sql) =>
  executeTrino({ url: getAddresses(cluster).trino, user: 'millrace', schema: `gold${suffix}` }, sql);

async function runCommand(args, env = {}) {
  return runMillraceOnCluster([...args, '--out', outputDirectory], { cwd: directory, env });
}

async function expectSuccess(...args) {
  const { exitCode, stdout, stderr } = await runCommand(args);
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

async function runLocally(model) {
  writeFileSync(join(directory, 'custom.sql'), model);
  await expectSuccess('run', 'log.csv', '--engine', 'local');
  return readLatestRun(outputDirectory).id;
}

async function listFiles(path) {
  const entries = await openS3Bucket(bucket).list(path);
  return (await Promise.all(entries.map((entry) => (entry.isDirectory ? listFiles(entry.path) : entry.path)))).flat();
}

async function listUserFiles() {
  return (await listFiles(`/a/b/lake${suffix}`)).filter((path) => /\/users-\w+\/data\//.test(path));
}

test('the tables are in the bucket, and a custom table may have a column run_id', async () => {
  await runLocally('select 7 as run_id, \'x\' as "a.b"');
  expect(await expectSuccess('sql', 'select * from custom')).toBe('run_id,a.b\n7,x');
  const files = await listUserFiles();
  expect(await queryTrino('select count(*) from users')).toEqual([[3]]);
  expect(await queryTrino(`select distinct "$path" from lake${suffix}.users`)).toEqual([[`s3://${bucket}${files}`]]);
});

test('an interrupted load leaves no duplicate, and a custom table may change its columns', async () => {
  await runLocally('select 1.5 as fee');
  const NODE_OPTIONS = `--import=${new URL('../../faults/kill-publishing.mjs', import.meta.url)}`;
  expect((await runCommand(['sql', 'select 1'], { NODE_OPTIONS, KILL_AT: 'insert into \\S*run_stages' })).signal).toBe(
    'SIGKILL',
  );
  expect(await queryTrino('select * from custom')).toEqual([[7, 'x']]);

  expect(await expectSuccess('sql', 'select * from custom')).toBe('fee\n1.5');
  expect(await queryTrino(`select count(*) from lake${suffix}.daily`)).toEqual([[2]]);
  expect(await queryTrino('select published from run_history order by run_id')).toEqual([[false], [true]]);
  expect(await listUserFiles()).toHaveLength(2);
});

test('erasing a user removes every file that had them', async () => {
  const filesBefore = await listUserFiles();
  await expectSuccess('erase', '2');
  expect(await queryTrino(`select user_id, count(*) from lake${suffix}.users group by 1 order by 1`)).toEqual([
    ['1', 2],
    ['3', 2],
  ]);
  expect(new Set(await listUserFiles()).intersection(new Set(filesBefore))).toEqual(new Set());
});
