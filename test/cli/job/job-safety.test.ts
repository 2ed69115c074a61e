import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { getPackagePath } from '../../../src/support/package-root.ts';
import { runShell } from '../../mapreduce/support.ts';
import { createDirectory, isolatedEnv, runMillrace } from '../../support/cli.ts';

const CLI = getPackagePath('dist/cli/main.mjs');
const JOB = `import { writeFileSync } from 'node:fs';
import { fromText, job, toText } from 'millrace';
export default job('echo').read(fromText()).map((line) => [[line, 7], line]).reduce(([line]) => {
  if (line === 'u1') throw new Error('failed');
  if (line === 'hang') for (writeFileSync('started', ''); ; );
  return [line];
}).write(toText());`;
const createProject = () =>
  createDirectory({ 'echo.ts': JOB, 'in.txt': 'a\n', 'u1.txt': 'u1\n', 'hang.txt': 'hang\n' });
const runEcho = (cwd, rest) =>
  runShell(cwd, `node '${CLI}' job run echo.ts --engine local ${rest}`, { env: isolatedEnv });

test('an error shows the key as the job wrote it', async () => {
  expect((await runEcho(createProject(), '-i u1.txt')).stderr).toMatch(/while reducing the key \["u1",7\]$/);
});

test.each(['', '-i /dev/stdin'])('--output does not replace redirected input: %j', async (flags) => {
  const cwd = createProject();
  const { exitCode, stderr } = await runEcho(cwd, `${flags} -o in.txt < in.txt`);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('would replace in.txt')]);
});

test.each(['> /dev/full', '-o /dev/full'])('a full output device gives a message and exit 3: %s', async (output) => {
  const { exitCode, stderr } = await runEcho(createProject(), `-i in.txt ${output}`);
  expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/^millrace: .*no space is left on the device\.$/)]);
});

test('standard output may be a file that is appended to', async () => {
  const cwd = createProject();
  await runEcho(cwd, '-i in.txt >> u1.txt');
  expect(readFileSync(join(cwd, 'u1.txt'), 'utf8')).toBe('u1\na\n');
});

test("a killed job's scratch directory is removed by the next job, and a running job's is kept", async () => {
  const cwd = createProject();
  const listScratch = () => readdirSync(cwd).filter((name) => name.startsWith('.millrace-'));
  const args = ['job', 'run', 'echo.ts', '--engine', 'local', '-o', 'out.txt', '-i'];
  const hanging = execa('node', [CLI, ...args, 'hang.txt'], { cwd, env: isolatedEnv, reject: false });
  onTestFinished(() => void hanging.kill('SIGKILL'));
  await vi.waitUntil(() => existsSync(join(cwd, 'started')), { timeout: 60_000 });
  await runMillrace([...args, 'in.txt'], { cwd });
  expect(listScratch()).toHaveLength(1);
  hanging.kill('SIGKILL');
  await hanging;
  await runMillrace([...args, 'in.txt'], { cwd });
  expect(listScratch()).toEqual([]);
});

test('job new gives a directory in which the types and the test work without an install', async () => {
  const cwd = createDirectory({ 'old/package.json': '{"name": "mine"}' });
  await runMillrace(['job', 'new', 'fresh/my-job'], { cwd });
  const tsc = getPackagePath('node_modules/.bin/tsc');
  const { exitCode, stdout, stderr } = await runShell(join(cwd, 'fresh'), `'${tsc}' -p . && node --test`);
  expect(exitCode, stdout + stderr).toBe(0);
  expect(stdout).toContain('pass 1');
  await runMillrace(['job', 'new', 'old/my-job'], { cwd });
  expect(readFileSync(join(cwd, 'old/package.json'), 'utf8')).toBe('{"name": "mine"}');
});
