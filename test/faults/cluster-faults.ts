// Injects faults into cluster runs at seeded times. Each run has a distinct user count, which identifies its tables.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, expect } from 'vitest';
import { ensureStarted, getAddresses } from '../../src/cluster/index.ts';
import { getSchemaSuffix } from '../../src/engines/hadoop/schema-suffix.ts';
import { executeTrino } from '../../src/engines/trino/client.ts';
import { listRuns } from '../../src/pipeline/runs/history.ts';
import { createDirectory } from '../support/cli.ts';
import { cluster, getServicePid, runMillraceOnCluster } from '../support/cluster.ts';
import { createSnapshotFiles, generateShopLog, readRunRecord } from '../support/shop.ts';
import { hdfsRoot, listHdfsNames, queryResourceManager, waitUntil } from '../support/yarn.ts';
import { listOrphanProcesses, markerEnv } from './orphan-processes.ts';
import { getSeededRandom } from './seed.ts';

const cwd = createDirectory({
  ...createSnapshotFiles(),
  'millrace.yaml': JSON.stringify({ hadoop: { folder: hdfsRoot } }),
});
const outputDirectory = join(cwd, 'out');
const startedAt = Date.now();
let [userCount, faultCount] = [10, 0];

afterAll(() => ensureStarted(cluster, []));

/** Adds one user to the input. */
export function changeInput() {
  writeFileSync(join(cwd, 'log.csv'), generateShopLog({ users: ++userCount }));
}

/** Starts a run that resumes where it can. */
export function startRun(flags, env = {}) {
  return runMillraceOnCluster(['run', 'log.csv', '--resume', '--out', outputDirectory, ...flags], {
    cwd,
    env: { ...markerEnv, ...env },
  });
}

/** Runs the pipeline, and expects exit status 0. */
export async function completeRun(flags) {
  const { exitCode, stderr } = await startRun(flags);
  expect(exitCode, stderr).toBe(0);
}

/** Kills `target`, a service or the driver, up to `seconds` after `stage` starts. Returns the run's result. */
export async function injectFault(target, stage, seconds, flags) {
  const command = startRun(flags);
  const earlierRecords = new Set(existsSync(outputDirectory) ? [JSON.stringify(listRuns(outputDirectory)[0])] : []);
  const isRunning = ([run]) =>
    !earlierRecords.has(JSON.stringify(run)) &&
    run?.stages.some(({ name, status }) => name === stage && status === 'running');
  await waitUntil(() => expect(isRunning(listRuns(outputDirectory))).toBe(true));
  await setTimeout(1000 * seconds * (0.5 + getSeededRandom(faultCount++) / 2));
  process.kill(target === 'driver' ? command.pid : getServicePid(target), 'SIGKILL');
  return command;
}

/** The user count in `latest`. It asserts that the files there are from one run. */
export function countLatestUsers() {
  const count = readFileSync(join(outputDirectory, 'latest/users.csv'), 'utf8').split('\n').length - 2;
  expect(readRunRecord(outputDirectory, 'latest').rows.kept).toBe(
    generateShopLog({ users: count }).split('\n').length - 1,
  );
  return count;
}

/** The user count in the lake. It asserts that the tables there are from one run. */
export async function countLakeUsers() {
  const session = {
    url: getAddresses(cluster).trino,
    user: 'millrace',
    schema: `gold${getSchemaSuffix(outputDirectory)}`,
  };
  const [[count, ...others]] = await executeTrino(
    session,
    'select (select count(*) from users), (select max(users) from funnel), (select sum(users) from segments)',
  );
  expect(others).toEqual([count, count]);
  return count;
}

/** Expects the newest input to be published everywhere, with no temporary file, application or process remaining. */
export async function expectPublishedAndCleanedUp() {
  expect([countLatestUsers(), await countLakeUsers()]).toEqual([userCount, userCount]);
  expect([readdirSync(join(outputDirectory, '.state/scratch')), await listHdfsNames(`${hdfsRoot}/tmp`)]).toEqual([
    [],
    [],
  ]);
  await waitUntil(async () => {
    const { apps } = await queryResourceManager(`apps?states=ACCEPTED,RUNNING&startedTimeBegin=${startedAt}`);
    expect([apps?.app?.map(({ name }) => name) ?? [], listOrphanProcesses(outputDirectory)]).toEqual([[], []]);
  });
}
