import { expect, test } from 'vitest';
import { getPackagePath } from '../../src/support/package-root.ts';
import { runShell } from '../mapreduce/support.ts';
import { createDirectory, isolatedEnv } from '../support/cli.ts';
import { readCodeSamples } from './samples.ts';

const readSamples = (language) => readCodeSamples('docs/tutorial.md', language);

test("the tutorial's commands print what it says", async () => {
  const directory = createDirectory({ 'repeat-orders.ts': readSamples('ts')[0] });
  const setUp = `set -e; millrace() { node '${getPackagePath('dist/cli/main.mjs')}' "$@"; }\n`;
  const { stdout, stderr } = await runShell(directory, setUp + readSamples('sh').join(''), { env: isolatedEnv });
  expect(stdout.split('"millrace run".\n')[1], stderr).toBe(readSamples('text').join('').trimEnd());
});
