import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../support/cli.ts';

const SESSIONS = Array.from({ length: 20 }, (_, session) => {
  const events = ['clicks', 'carts', 'orders'].map((type, index) => ({
    aid: session,
    ts: 1_700_000_000_000 + index,
    type,
  }));
  return `${JSON.stringify({ session, events })}\n`;
}).join('');

test('init writes a config and a transform, with which run publishes', async () => {
  const cwd = createDirectory({ 'sessions.jsonl': SESSIONS, 'transform.ts': '// mine' });
  const { stdout } = await runMillrace(['init', 'sessions.jsonl'], { cwd });
  expect(stdout).toMatch(/Read all 20 rows of 1 file\..*buy: orders \(20\).*Wrote millrace\.yaml and transform-2\.ts/s);
  expect(readFileSync(join(cwd, 'transform.ts'), 'utf8')).toBe('// mine');
  const { exitCode, stderr } = await runMillrace(['run', '--engine', 'local', '--out', 'results'], { cwd });
  expect(exitCode, stderr).toBe(0);
  expect(readFileSync(join(cwd, 'results/latest/funnel.csv'), 'utf8')).toContain('bought,20');
});

test('init does not replace a config', async () => {
  const cwd = createDirectory({ 'sessions.jsonl': SESSIONS, 'millrace.yaml': '# mine' });
  const { exitCode, stderr } = await runMillrace(['init', 'sessions.jsonl'], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('millrace.yaml exists already')]);
  expect(readFileSync(join(cwd, 'millrace.yaml'), 'utf8')).toBe('# mine');
});

test('init names a format that no config can read, and writes nothing', async () => {
  const cwd = createDirectory({ 'export.zip': 'PK\x03\x04' });
  const { exitCode, stderr } = await runMillrace(['init', 'export.zip'], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('is a zip archive')]);
  expect(existsSync(join(cwd, 'millrace.yaml'))).toBe(false);
});
