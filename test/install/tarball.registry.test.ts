// These need the package registry, so they are not among the quick tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { readRunRecord } from '../support/shop.ts';
import {
  createUserRepository,
  home,
  installInApp,
  runAsUser,
  SMOKE_TEST_OUTPUT,
  SMOKE_TEST_SCRIPT,
} from './non-root-user.ts';

beforeAll(createUserRepository);

test("the README's first command needs nothing but a clone, and an ordinary user", async () => {
  await runAsUser('git clone -q origin "my clone"; cd "my clone"; bash scripts/run_pipeline.sh');
  expect(readRunRecord(home, 'my clone/results/latest')).toMatchObject({ verdict: 'passed', synthetic: true });
  expect(readFileSync(join(home, 'my clone/results/latest/report.html'), 'utf8')).toContain('<script');
});

test('the tarball runs the pipeline and a job of the user, away from any checkout', async () => {
  await runAsUser('cd "my clone"; npm pack --silent --ignore-scripts --pack-destination ..; rm -rf "$PWD"');
  await installInApp('../millrace-*.tgz');
  expect(await runAsUser(SMOKE_TEST_SCRIPT)).toBe(SMOKE_TEST_OUTPUT);
});
