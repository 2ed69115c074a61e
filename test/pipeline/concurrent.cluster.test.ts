import { join } from 'node:path';
import * as v from 'valibot';
import { expect, test, vi } from 'vitest';
import { configSchema } from '../../src/cli/config.ts';
import { checkInputUnchanged } from '../../src/datasets/events/checks/input-unchanged.ts';
import { createEventsPlan } from '../../src/datasets/events/create-plan.ts';
import { listRuns } from '../../src/pipeline/runs/history.ts';
import { openS3Bucket } from '../../src/storage/s3.ts';
import { createDirectory, isolatedEnv } from '../support/cli.ts';
import { ownClusterEnv, runMillraceOnCluster } from '../support/cluster.ts';
import { faultTest } from '../support/fault-test.ts';
import { createTestBucket } from '../support/minio.ts';
import { createSnapshotFiles, generateShopLog } from '../support/shop.ts';
import { hdfs, hdfsRoot } from '../support/yarn.ts';

const bucket = await createTestBucket();

// The test of a scheduled run has concurrent stages too.
faultTest('stages in concurrent processes make one run on YARN, which reaches the lake', async () => {
  const config = {
    input: 'a.csv',
    out: 'out',
    skip: ['hive'],
    spotify: { landing: 'snapshots' },
    hadoop: { folder: hdfsRoot },
  };
  const cwd = createDirectory({
    'a.csv': generateShopLog(),
    'millrace.yaml': JSON.stringify(config),
    ...createSnapshotFiles(),
  });
  const runCommand = (...args) => runMillraceOnCluster(args, { cwd, reject: true });
  const runStage = (name) => runCommand('run', `--until=${name}`, '--resume', '--concurrent');
  await runCommand('run', '--until=plan');
  await Promise.all([runStage('jobs'), runStage('spotify').then(() => runStage('dbt'))]);
  await runStage('publish');

  const runs = listRuns(join(cwd, 'out'));
  expect(runs).toMatchObject([{ verdict: 'passed', skipped: ['hive', 'spark'] }]);
  expect(runs[0].checks.find(({ name }) => name === 'dbt_tracks').status).toBe('passed');
  const { stdout } = await runCommand(
    'sql',
    'select count(*) as n, max(events_run_id) as id from users, published_run',
  );
  expect(stdout).toBe(`n,id\n12,${runs[0].id}`);
});

test.for([
  ['HDFS', 'hdfs://', hdfs],
  ['S3', `s3://${bucket}`, openS3Bucket(bucket)],
])('input_unchanged compares the original in %s', async ([, origin, storage]) => {
  for (const [name, value] of Object.entries({ ...isolatedEnv, ...ownClusterEnv })) vi.stubEnv(name, value);
  const path = `${hdfsRoot}/logs/a.csv`;
  await storage.write(path, generateShopLog());
  const request = { inputs: [origin + path], flags: {}, config: v.parse(configSchema, {}), startedAt: 1_750_000_000 };
  const plan = await createEventsPlan({ ...request, scratch: createDirectory() });
  expect(await checkInputUnchanged({ ...request, plan })).toMatchObject({ status: 'passed' });
  await storage.write(path, generateShopLog({ users: 13 }));
  expect(await checkInputUnchanged({ ...request, plan })).toMatchObject({ status: 'failed', files: [origin + path] });
});
