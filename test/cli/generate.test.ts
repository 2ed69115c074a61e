import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../support/cli.ts';

test('writes the same rows to standard output and to a file', async () => {
  const file = join(createDirectory(), 'my log.csv');
  const printed = await runMillrace(['generate', '--rows', '1.5k'], { stripFinalNewline: false });
  const saved = await runMillrace(['generate', '--rows', '1,500', '--out', file]);
  expect(printed.stdout.match(/\n/g)).toHaveLength(1500);
  expect(readFileSync(file, 'utf8')).toBe(printed.stdout);
  expect(saved.stderr).toContain('1,500 synthetic rows');
});

test('never replaces a file', async () => {
  const file = join(createDirectory({ 'real.csv': 'real data' }), 'real.csv');
  const { exitCode, stderr } = await runMillrace(['generate', '--rows', '10', '--out', file]);
  expect([exitCode, readFileSync(file, 'utf8')]).toEqual([2, 'real data']);
  expect(stderr).toContain('exists already');
});

test('exits with status 0 when standard output is closed', async () => {
  const subprocess = runMillrace(['generate', '--rows', '50M'], { buffer: { stdout: false } });
  subprocess.stdout.once('data', () => subprocess.stdout.destroy());
  expect(await subprocess).toMatchObject({ exitCode: 0, stderr: '' });
});

test.each([
  [['--rows', 'many'], 'many'],
  [['--rows', '0'], 'rows must be'],
  [['--rows', '10', '--seed', '1.5'], 'seed must be'],
  [['--rows', '10', '--crawler', '20'], 'crawler must be'],
  [['--rows', '10', '--days', '2'], '--days needs --shape shop'],
  [['--rows', '100', '--shape', 'shop'], 'needs --out'],
])('refuses %j', async (args, message) => {
  const { exitCode, stdout, stderr } = await runMillrace(['generate', ...args]);
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
});

test('--shape shop writes one file a day and a config', async () => {
  const cwd = createDirectory();
  const args = ['generate', '--shape', 'shop', '--rows', '2k', '--days', '2', '--out', 'new/my shop'];
  const { exitCode, stderr } = await runMillrace(args, { cwd });
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining('2,000 synthetic rows')]);
  expect(readdirSync(join(cwd, 'new/my shop'), { recursive: true }).sort()).toEqual([
    'events',
    'events/2026-05-30.csv',
    'events/2026-05-31.csv',
    'millrace.yaml',
  ]);
});

test('--shape shop never writes into an existing directory', async () => {
  const directory = createDirectory({ 'millrace.yaml': 'keep: 3' });
  const { exitCode, stderr } = await runMillrace(['generate', '--shape', 'shop', '--rows', '100', '--out', directory]);
  expect([exitCode, readdirSync(directory)]).toEqual([2, ['millrace.yaml']]);
  expect(stderr).toContain('exists already');
});

test.each([
  [['--rows', '10k', '--days', '3654'], 'days must be an integer from 1 to 3653, not 3654'],
  [['--rows', '10', '--days', '11'], 'rows must be at least days (11), not 10'],
  [['--rows', '100', '--ids', 'uuid'], '--ids needs --shape taobao'],
])('--shape shop refuses %j and creates nothing', async (args, message) => {
  const directory = join(createDirectory(), 'shop');
  const { exitCode, stderr } = await runMillrace(['generate', '--shape', 'shop', '--out', directory, ...args]);
  expect([exitCode, existsSync(directory)]).toEqual([2, false]);
  expect(stderr).toContain(message);
});
