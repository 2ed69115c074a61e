import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { getPackagePath } from '../../../src/support/package-root.ts';
import { createDirectory, isolatedEnv, runMillrace } from '../../support/cli.ts';
import { generateShopLog, readRunRecord } from '../../support/shop.ts';

const RUN = ['run', '-', '--out', 'out'];
const run = (cwd, users, options = {}) => runMillrace(RUN, { cwd, input: generateShopLog({ users }), ...options });
const withFault = (FAULT, at) => ({
  env: { FAULT, FAULT_AT: String(at), NODE_OPTIONS: `--import=${new URL('fault.mjs', import.meta.url)}` },
});

/** The users that `latest` shows, having made sure that its files are all of one run. */
function countPublishedUsers(cwd) {
  const latest = join(cwd, 'out/latest');
  const text = (file) => readFileSync(join(latest, file), 'utf8');
  const record = readRunRecord(latest);
  const users = text('users.csv').split('\n').length - 2;
  expect(record).toMatchObject({
    verdict: 'passed',
    rows: { kept: generateShopLog({ users }).split('\n').length - 1 },
  });
  expect(text('funnel.csv')).toContain(`viewed,${users}\n`);
  expect(text('report.html')).toContain(record.id);
  return users;
}

function expectNoTemporaryFiles(cwd, runs) {
  expect(readdirSync(join(cwd, 'out')).sort()).toEqual(['.state', 'latest', 'runs']);
  expect(readdirSync(join(cwd, 'out/runs'))).toHaveLength(runs);
  expect(readdirSync(join(cwd, 'out/.state/scratch'))).toEqual([]);
}

test('a kill at any step of publishing leaves one whole run, and no lock or temporary file for the next', async () => {
  const cwd = createDirectory({ 'millrace.yaml': 'keep: 1' });
  await run(cwd, 10);
  let [shown, outcomes] = [10, ''];
  for (let step = 1; ; step++) {
    const { signal, exitCode } = await run(cwd, 10 + step, withFault('kill', step));
    if (exitCode === 0) break;
    expect(signal).toBe('SIGKILL');
    const now = countPublishedUsers(cwd);
    expect([shown, 10 + step]).toContain(now);
    outcomes += now === shown ? 'old ' : 'new ';
    shown = now;
    // Each kill leaves the next run more to prune, so the steps need not run out by themselves.
    if (outcomes.endsWith('new new new ')) break;
  }
  expect(outcomes).toMatch(/^(old ){6,}(new )+$/);
  expect((await run(cwd, 50)).exitCode).toBe(0);
  expect(countPublishedUsers(cwd)).toBe(50);
  expectNoTemporaryFiles(cwd, 1);
});

test('a run that was killed late is listed as killed, and resumes from its finished stages', async () => {
  const cwd = createDirectory({ 'log.csv': generateShopLog() });
  const args = ['run', 'log.csv', '--out', 'out'];
  await runMillrace(args, { cwd, ...withFault('kill', 1) });
  const [id] = readdirSync(join(cwd, 'out/runs'));
  const [jobs] = readRunRecord(cwd, 'out/runs', id).stages;
  expect((await runMillrace(['runs', '--out', 'out'], { cwd })).stdout).toContain(`${id}  killed`);
  expect([(await runMillrace([...args, '--resume'], { cwd })).exitCode, countPublishedUsers(cwd)]).toEqual([0, 12]);
  expect(readRunRecord(cwd, 'out/latest')).toMatchObject({ id, stages: [jobs, { name: 'gate', status: 'finished' }] });
  expectNoTemporaryFiles(cwd, 1);
});

test('a disk that fills at the swap is exit 3, and that run cannot be published later', async () => {
  const cwd = createDirectory();
  await run(cwd, 10);
  const { exitCode, stderr } = await run(cwd, 11, withFault('full', 6));
  expect([exitCode, countPublishedUsers(cwd)]).toEqual([3, 10]);
  expect(stderr).toMatch(/The disk is full .*symlink/);
  const rollback = await runMillrace(['runs', 'rollback', stderr.match(/Run (\S+)/)[1], '--out', 'out'], { cwd });
  expect(rollback).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('did not pass') });
});

const canMount =
  (await execa('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', createDirectory()], { reject: false })).exitCode ===
  0;

test.runIf(canMount)(
  'a file system that really fills leaves the last good result, and room for the next run',
  async () => {
    const cwd = createDirectory({
      'small.csv': generateShopLog(),
      'large.csv': generateShopLog({ users: 30_000 }),
      'disk/.keep': '',
    });
    const script = `mount -t tmpfs -o size=3m tmpfs disk
    for log in small large; do "$@" $log.csv; echo $?; done; cp -rL disk/latest after-full
    "$@" small.csv; echo $?`;
    const command = [process.execPath, getPackagePath('dist/cli/main.mjs'), 'run', '--out', 'disk'];
    const { stdout, stderr } = await execa('unshare', ['-rm', 'sh', '-c', script, 'sh', ...command], {
      cwd,
      env: isolatedEnv,
    });
    expect(stdout.split('\n')).toEqual(['0', '3', '0']);
    expect(stderr).toMatch(/disk is full/i);
    expect(readRunRecord(cwd, 'after-full')).toMatchObject({ verdict: 'passed', inputs: [{ name: 'small.csv' }] });
  },
);

/** A run that holds the lock while it waits for its input. */
async function startBlockedRun(cwd) {
  const stalled = runMillrace(RUN, { cwd });
  await vi.waitUntil(() => existsSync(join(cwd, 'out/.state/scratch')), { timeout: 60_000 });
  return { stalled };
}

test('a second run waits for the first, and they never mix', async () => {
  const cwd = createDirectory();
  const { stalled } = await startBlockedRun(cwd);
  const second = run(cwd, 20);
  for await (const line of second.iterable({ from: 'stderr' })) {
    if (line.startsWith('Waiting for another run')) stalled.stdin.end(generateShopLog({ users: 10 }));
  }
  expect([(await stalled).exitCode, (await second).exitCode, countPublishedUsers(cwd)]).toEqual([0, 0, 20]);
  const first = join(cwd, 'out/runs', readRunRecord(cwd, 'out/latest').previous);
  expect(readFileSync(join(first, 'funnel.csv'), 'utf8')).toContain('viewed,10\n');
  expectNoTemporaryFiles(cwd, 2);
});

test.for(['SIGINT', 'SIGTERM'])('%s ends a run with exit 3 and leaves no working files', async (signal) => {
  const cwd = createDirectory();
  const { stalled } = await startBlockedRun(cwd);
  stalled.kill(signal);
  expect(await stalled).toMatchObject({ exitCode: 3, stderr: `millrace: Stopped by ${signal}.` });
  expect(readdirSync(join(cwd, 'out/.state/scratch'))).toEqual([]);
});
