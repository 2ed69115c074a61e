import { cpSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { listRuns } from '../../src/pipeline/runs/history.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { createSnapshotFiles, generateShopLog } from '../support/shop.ts';

/** A job that blocks until the file `release` exists, and throws if the file `fail` does. */
const BLOCKING_JOB = `
import { existsSync } from 'node:fs';
import { fromEvents, job, sum, toCsv } from 'millrace';
export default job('blocking', { directory: '' })
  .read(fromEvents())
  .map((_event, { params }) => {
    while (!existsSync(params.directory + '/release')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    if (existsSync(params.directory + '/fail')) throw new Error('injected fault');
    return ['events', 1];
  })
  .combine(sum)
  .write(toCsv(['name', 'count']));
`;

/** Plans a run, finishes `jobs`, and leaves `user-jobs` running in a process of its own. */
async function startBlockedRun(parallelStages) {
  const cwd = createDirectory({ 'a.csv': generateShopLog(), 'blocking.ts': BLOCKING_JOB, ...createSnapshotFiles() });
  const jobs = [{ file: 'blocking.ts', params: { directory: cwd } }];
  const config = { input: 'a.csv', out: 'out', spotify: { landing: 'snapshots' }, parallelStages, jobs };
  writeFileSync(join(cwd, 'millrace.yaml'), JSON.stringify(config));
  const runStage = (name) => runMillrace(['run', `--until=${name}`, '--resume', '--concurrent'], { cwd });
  const getRuns = () => listRuns(join(cwd, 'out'));
  const getStatuses = () => Object.fromEntries(getRuns()[0].stages.map(({ name, status }) => [name, status]));
  await runMillrace(['run', '--until=plan'], { cwd, reject: true });
  expect(await runStage('jobs')).toMatchObject({ exitCode: 0 });
  const blocked = runStage('user-jobs');
  await vi.waitUntil(() => getStatuses()['user-jobs'] === 'running', { timeout: 60_000 });
  return { cwd, blocked, runStage, getRuns, getStatuses, createFile: (name) => writeFileSync(join(cwd, name), '') };
}

test('two processes run stages of one run at once, and publishing waits for both', async () => {
  const { cwd, blocked, runStage, getRuns, getStatuses, createFile } = await startBlockedRun(2);
  expect(await runStage('spotify')).toMatchObject({ exitCode: 0 });
  expect(getStatuses()).toEqual({ jobs: 'finished', 'user-jobs': 'running', spotify: 'finished', gate: 'pending' });
  expect(getRuns()[0].verdict).toBe('running');

  const publishing = runStage('publish');
  publishing.stderr.on('data', (text) => String(text).includes('Waiting for another run') && createFile('release'));
  expect(await Promise.all([blocked, publishing])).toMatchObject([{ exitCode: 0 }, { exitCode: 0 }]);
  expect(getRuns()).toMatchObject([{ verdict: 'passed', dataSets: { events: {}, spotify: {} } }]);
  expect(existsSync(join(cwd, 'out/latest/jobs/blocking.csv'))).toBe(true);
});

test("one process's failure stays in the record, and does not fail the other's stage", async () => {
  const { blocked, runStage, getRuns, getStatuses, createFile } = await startBlockedRun(1);
  const waiting = runStage('spotify');
  createFile('fail');
  createFile('release');
  expect(await Promise.all([blocked, waiting])).toMatchObject([{ exitCode: 3 }, { exitCode: 0 }]);
  expect(getStatuses()).toMatchObject({ jobs: 'finished', 'user-jobs': 'failed', spotify: 'finished' });
  expect(getRuns()).toMatchObject([{ verdict: 'could_not_run', error: expect.stringContaining('injected fault') }]);
});

test('a resumed stage reads no file to plan, unless the run has to start again', async () => {
  const transform = `
    import { appendFileSync } from 'node:fs';
    export default (row) => (appendFileSync('calls', '.'), row);`;
  const log = 'user_id,event,time\n1,pv,1709300000\n1,buy,1709300060\n';
  const cwd = createDirectory({ 'a.csv': log, 'transform.ts': transform, calls: '' });
  const config = { input: 'a.csv', out: 'out', transform: 'transform.ts', spotify: { landing: 'snapshots' } };
  writeFileSync(join(cwd, 'millrace.yaml'), JSON.stringify(config));
  const countCalls = async (...flags) => {
    writeFileSync(join(cwd, 'calls'), '');
    const { exitCode, stderr } = await runMillrace(['run', ...flags], { cwd });
    expect(exitCode, stderr).toBe(0);
    return statSync(join(cwd, 'calls')).size;
  };
  const planningCalls = await countCalls('--until=plan');
  expect(planningCalls).toBeGreaterThan(0);
  const jobCalls = await countCalls('--until=jobs', '--resume', '--concurrent');
  expect(await countCalls('--until=gate', '--resume', '--concurrent')).toBe(0);

  cpSync(createDirectory(createSnapshotFiles()), cwd, { recursive: true });
  expect(await countCalls('--resume', '--full')).toBe(planningCalls + jobCalls);
});
