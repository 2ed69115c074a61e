import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getPackagePath } from '../../../src/support/package-root.ts';
import { runShell } from '../../mapreduce/support.ts';
import { createDirectory, isolatedEnv } from '../../support/cli.ts';

const guide = readFileSync(getPackagePath('docs/jobs.md'), 'utf8');
const samples = [...guide.matchAll(/```(?:ts|yaml)\n(?:\/\/|#) (\S+)\n(.*?)```/gs)].map(([, name, text]) => [
  name,
  text,
]);
const sessions = [...guide.matchAll(/```sh\n(.*?)```\n\n```text\n(.*?)\n```/gs)];
const directory = createDirectory({ ...Object.fromEntries(samples), 'package.json': '{"type": "module"}' });
const runInDirectory = (script) =>
  runShell(directory, `set -e; millrace() { node '${getPackagePath('dist/cli/main.mjs')}' "$@"; }\n${script}`, {
    env: isolatedEnv,
  });

test("the guide's commands print what it says, outside the checkout and with nothing installed", async () => {
  expect(samples.length + 2 * sessions.length).toBe(guide.match(/^```\w/gm).length);
  for (const [, script, printed] of sessions) {
    const { stdout, stderr } = await runInDirectory(script);
    expect(stdout, stderr).toBe(printed);
  }
});

test('its samples and a new job pass their tests, and a check against the published types', async () => {
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(getPackagePath(), join(directory, 'node_modules/millrace'));
  const tsc = `'${getPackagePath('node_modules/.bin/tsc')}' --ignoreConfig --noEmit --strict --skipLibCheck --allowImportingTsExtensions`;
  const { stdout, stderr, exitCode } = await runInDirectory(`
    millrace job new my-job
    node top-words.test.ts
    node my-job.test.ts
    cp '${import.meta.dirname}/mistyped.ts' .
    ${tsc} --module nodenext --target esnext --typeRoots '${getPackagePath('node_modules/@types')}' --types node *.ts`);
  expect(exitCode, stdout + stderr).toBe(0);
});
