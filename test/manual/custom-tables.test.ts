import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getPackagePath } from '../../src/support/package-root.ts';
import { runShell } from '../mapreduce/support.ts';
import { createDirectory, isolatedEnv } from '../support/cli.ts';
import { readCodeSamples } from './samples.ts';

const readSamples = (language) => readCodeSamples('docs/custom-tables.md', language);
const files = ['yaml', 'ts', 'sql'].flatMap(readSamples).map((text) => [/^\S+ (\S+)/.exec(text)[1], text]);
const directory = createDirectory({ ...Object.fromEntries(files), 'package.json': '{"type": "module"}' });
const runScript = (script) =>
  runShell(directory, `set -e; millrace() { node '${getPackagePath('dist/cli/main.mjs')}' "$@"; }\n${script}`, {
    env: isolatedEnv,
  });

test('the commands on the page about custom tables print what it says', async () => {
  const { stdout, stderr } = await runScript(readSamples('sh').join(''));
  expect(stdout, stderr).toBe(readSamples('text').join('').trimEnd());
});

test('its test passes, and its samples match the published types', async () => {
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(getPackagePath(), join(directory, 'node_modules/millrace'));
  const { exitCode, stdout, stderr } = await runScript(`node first-day.test.ts
    '${getPackagePath('node_modules/.bin/tsc')}' --ignoreConfig --noEmit --strict --skipLibCheck --allowImportingTsExtensions \\
      --module nodenext --target esnext --typeRoots '${getPackagePath('node_modules/@types')}' --types node *.ts`);
  expect(exitCode, stdout + stderr).toBe(0);
});
