import { join } from 'node:path';
import { runJob } from 'millrace/testing';
import { describe, expect, test } from 'vitest';
import { createLocalRunner } from '../../src/mapreduce/local/runner.ts';
import { buildBundle, readLines, runShell } from '../mapreduce/support.ts';
import { createDirectory } from '../support/cli.ts';
import { createExample, getExpectedLines, normalizeOrder } from './cases.ts';

const stage = (bundle, step, files = '') =>
  `node '${bundle}/mapper.mjs' --step ${step} ${files} | LC_ALL=C sort | node '${bundle}/reducer.mjs' --step ${step}`;

describe.each(['word-count', 'sessions', 'join'])('%s', async (name) => {
  const given = createExample(name, 6000);
  const data = createDirectory(given.files);
  const bundle = await buildBundle(given.file);

  test('in the test helper', async () => {
    const small = createExample(name, 100);
    const { lines } = runJob((await import(small.file)).default, small.files);
    expect(normalizeOrder(small, lines)).toEqual(getExpectedLines(small));
  });

  test('in a pipe', async () => {
    const script = name === 'join' ? `${stage(bundle, 1, '*')} | ${stage(bundle, 2)}` : `cat * | ${stage(bundle, 1)}`;
    const { stdout, stderr } = await runShell(data, script);
    expect(stderr).toBe('');
    expect(normalizeOrder(given, stdout.split('\n'))).toEqual(getExpectedLines(given));
  });

  test('in the local runner, with less memory than one key takes', async () => {
    const inputs = Object.keys(given.files).map((file) => join(data, file));
    const { outputs } = await createLocalRunner({ threads: 2, memory: 400_000, splitBytes: 9000 })({
      bundle,
      inputs,
      directory: createDirectory(),
    });
    expect(readLines(outputs.main).sort()).toEqual(given.expected.toSorted());
  });
});
