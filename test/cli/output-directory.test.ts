import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getPackagePath } from '../../src/support/package-root.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { createSnapshotFiles, generateShopLog, readRunRecord } from '../support/shop.ts';

const createProject = () => createDirectory({ 'a.csv': generateShopLog(), ...createSnapshotFiles() });

test('a project outside the checkout publishes to its own results/, or to MILLRACE_OUT', async () => {
  const [first, second] = [createProject(), createProject()];
  await runMillrace(['run', 'a.csv'], { cwd: first, reject: true });
  await runMillrace(['run', 'a.csv'], { cwd: second, env: { MILLRACE_OUT: 'other' }, reject: true });
  expect(readRunRecord(first, 'results/latest').verdict).toBe('passed');
  expect(readRunRecord(second, 'other/latest').verdict).toBe('passed');
});

test("a subdirectory of the checkout uses the checkout's results/", async () => {
  const { stderr } = await runMillrace(['runs', 'show', 'no-such-run'], { cwd: getPackagePath('docs') });
  expect(stderr).toContain(`is kept in ${getPackagePath('results')}.`);
});

test.for([
  ['missing', (file) => rmSync(file)],
  ['truncated', (file) => writeFileSync(file, '{"format": 1, "id"')],
  ['an empty object', (file) => writeFileSync(file, '{}')],
])('if the published record is %s, run and rollback rebuild it and keep the tables', async ([, corrupt]) => {
  const cwd = createProject();
  const runCommand = (...args) => runMillrace(args, { cwd, reject: true });
  const readTracks = () => readFileSync(join(cwd, 'results/latest/tracks.csv'), 'utf8');
  await runCommand('run', 'a.csv', '--spotify', 'snapshots');
  const [tracks, { id }] = [readTracks(), readRunRecord(cwd, 'results/latest')];

  corrupt(join(cwd, 'results/latest/run.json'));
  expect((await runCommand('run', 'a.csv')).stderr).toContain('It was rebuilt');
  expect(readTracks()).toBe(tracks);

  corrupt(join(cwd, 'results/latest/run.json'));
  await runCommand('runs', 'rollback');
  expect(readRunRecord(cwd, 'results/latest').id).toBe(id);
});

test('a published record of a later format is refused, and not replaced', async () => {
  const cwd = createProject();
  await runMillrace(['run', 'a.csv'], { cwd, reject: true });
  writeFileSync(join(cwd, 'results/latest/run.json'), '{"format": 2}');
  expect(await runMillrace(['run', 'a.csv'], { cwd })).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining('format is 2'),
  });
  expect(existsSync(join(cwd, 'results/latest/run.json.corrupt'))).toBe(false);
});

test('a run whose standard error is closed early still exits 0', async () => {
  const cwd = createProject();
  const subprocess = runMillrace(['run', 'a.csv'], { cwd });
  subprocess.stderr.destroy();
  expect((await subprocess).exitCode).toBe(0);
  expect(readRunRecord(cwd, 'results/latest').verdict).toBe('passed');
});
