// The commands that need no cluster. The guide to jobs has a test of its own, and test/install runs the cluster's.
import { globSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../src/cli/config.ts';
import { getPackagePath } from '../../src/support/package-root.ts';
import { runShell } from '../mapreduce/support.ts';
import { createDirectory, isolatedEnv } from '../support/cli.ts';
import { createSnapshotFiles, generateShopLog } from '../support/shop.ts';
import { readCodeSamples } from './samples.ts';

const log = generateShopLog({ firstDay: 365 });
const [response] = Object.values(createSnapshotFiles());
const findSampleLines = (pattern, page) =>
  readCodeSamples(page, 'sh')
    .flatMap((sample) => sample.split('\n'))
    .filter((line) => pattern.test(line));

/** Runs commands beside the files that the manual names, and gives what they print. */
async function run(commands) {
  const directory = createDirectory({
    'millrace.yaml': 'out: results',
    'UserBehavior.csv': log,
    'events.csv': log,
    'logs/1.csv': log,
    'saved.json': response,
  });
  for (const part of ['dist', 'scripts']) symlinkSync(getPackagePath(part), join(directory, part));
  const script = ['set -e', 'millrace() { node dist/cli/main.mjs "$@"; }', ...commands].join('\n');
  const { exitCode, stdout, stderr } = await runShell(
    directory,
    script.replace('bash scripts', `bash '${getPackagePath('scripts')}'`),
    {
      env: isolatedEnv,
    },
  );
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

test('the README runs the pipeline, and queries it', async () => {
  expect(await run(findSampleLines(/run_pipeline|millrace sql/, 'README.md'))).toMatch(
    /^day,dau,buyers\n2025-03-01,6,/,
  );
});

test('the page on operating runs, stops, resumes and queries', async () => {
  expect(await run(readCodeSamples('docs/operating.md', 'sh'))).toMatch(/^day,dau(\n2025-03-0\d,12){3}$/);
});

test('the shell pipes give their lines', async () => {
  expect(await run(readCodeSamples('docs/metrics.md', 'sh'))).toContain('2025-03-01\tpv\t');
  expect(await run(readCodeSamples('docs/spotify.md', 'sh').slice(1))).toContain('Waterwheel');
});

const configs = globSync('docs/*.md', { cwd: getPackagePath() })
  .filter((page) => page !== 'docs/jobs.md')
  .flatMap((page) => readCodeSamples(page, 'yaml').map((sample) => [page, sample]));

test.for(configs)('a config in %s is accepted, and changes the defaults', async ([, sample]) => {
  const load = (yaml) => loadConfig(join(createDirectory({ 'millrace.yaml': yaml }), 'millrace.yaml'));
  expect(await load(sample)).not.toEqual(await load(''));
});
