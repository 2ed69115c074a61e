// The tests run in order on one output directory.
import { expect, test } from 'vitest';
import {
  changeInput,
  completeRun,
  countLakeUsers,
  countLatestUsers,
  expectPublishedAndCleanedUp,
  injectFault,
  startRun,
} from './cluster-faults.ts';

const WITHOUT_VERIFIERS = ['--skip', 'hive,dbt'];
const ALL_STAGES = ['--spotify', 'snapshots'];

/** Expects exit status 0, or exit status 3 with a message that matches `cause`. */
async function expectSuccessOrNamedCause({ exitCode, stderr }, cause, annotate) {
  await annotate(`exit ${exitCode}: ${stderr.split('\n').findLast((line) => cause.test(line)) ?? ''}`);
  if (exitCode !== 0) expect([exitCode, stderr]).toEqual([3, expect.stringMatching(cause)]);
}

test.for(['namenode', 'datanode', 'resourcemanager', 'nodemanager', 'jobhistory'])(
  'the %s is killed during the jobs',
  async (service, { annotate }) => {
    changeInput();
    const result = await injectFault(service, 'jobs', 5, WITHOUT_VERIFIERS);
    await expectSuccessOrNamedCause(result, new RegExp(service, 'i'), annotate);
    if (result.exitCode !== 0) await completeRun(WITHOUT_VERIFIERS);
    await expectPublishedAndCleanedUp();
  },
);

test('one run survives a killed driver in every stage, and a killed service under each verifier', async ({
  annotate,
}) => {
  const before = countLatestUsers();
  changeInput();
  const faults = [
    ['driver', 'jobs', 4],
    ['driver', 'hive', 12],
    ['hiveserver2', 'hive', 12, /Hive/],
    ['metastore', 'hive', 6, /Hive/],
    ['postgres', 'hive', 6, /Hive/],
    ['driver', 'spark', 10],
    ['driver', 'spotify', 4],
    ['trino', 'dbt', 12, /millrace: .*(Trino|dbt)/],
    ['driver', 'dbt', 8],
  ];
  for (const [target, stage, seconds, cause] of faults) {
    // Spark starts concurrently with Hive, and would be killed before it has work.
    if (stage === 'spark') await completeRun([...ALL_STAGES, '--until', 'hive']);
    const result = await injectFault(target, stage, seconds, [...ALL_STAGES, '--until', stage]);
    if (cause) await expectSuccessOrNamedCause(result, cause, annotate);
    else expect(result.signal).toBe('SIGKILL');
    expect(countLatestUsers()).toBe(before);
  }
  await completeRun(ALL_STAGES);
  await expectPublishedAndCleanedUp();
});

test.for(['create table', 'insert into', 'view \\S*current', 'drop table'])(
  'the driver is killed as the lake runs "%s"',
  async (KILL_AT) => {
    const before = await countLakeUsers();
    changeInput();
    const NODE_OPTIONS = `--import=${new URL('kill-publishing.mjs', import.meta.url)}`;
    expect((await startRun(WITHOUT_VERIFIERS, { KILL_AT, NODE_OPTIONS })).signal).toBe('SIGKILL');
    expect([before, countLatestUsers()]).toContain(await countLakeUsers());
    await completeRun(WITHOUT_VERIFIERS);
    await expectPublishedAndCleanedUp();
  },
);
