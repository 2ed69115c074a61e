import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ensureStarted } from '../../src/cluster/index.ts';
import { stopServices } from '../../src/cluster/supervisor/stop.ts';
import { readCodeSamples } from '../manual/samples.ts';
import { cluster } from '../support/cluster.ts';
import { readRunRecord } from '../support/shop.ts';
import {
  createUserRepository,
  home,
  installInApp,
  runAsUser,
  SMOKE_TEST_OUTPUT,
  SMOKE_TEST_SCRIPT,
} from './non-root-user.ts';

const runInApp = (script) => runAsUser(`cd app; PATH=$PWD/node_modules/.bin:$PATH\n${script}`);

beforeAll(async () => {
  await createUserRepository();
  await installInApp('"git+file://$HOME/origin"');
  await runAsUser('rm -rf origin');
});

afterAll(async () => {
  await runInApp('millrace cluster stop');
  // A home with a space is reached through a link, which lies elsewhere.
  const link = await runInApp('eval "$(millrace cluster env)"; printenv MILLRACE_HOME').catch(() => '');
  if (link) rmSync(link, { force: true });
  await ensureStarted(cluster, []);
});

test('installed from a git URL, it runs the pipeline and a job of the user', async () => {
  expect(await runAsUser(SMOKE_TEST_SCRIPT)).toBe(SMOKE_TEST_OUTPUT);
});

test('it sets up the whole stack for an ordinary user, and every verifier agrees there', async () => {
  // A small machine has memory for only one cluster.
  await stopServices(cluster, [], () => {});
  await runInApp('millrace cluster setup --port-offset 11300; rm -r results; millrace run');
  const { verdict, engine, stages } = readRunRecord(home, 'app/results/latest');
  expect([verdict, engine]).toEqual(['passed', 'hadoop']);
  expect(stages.filter(({ status }) => status === 'finished').map(({ name }) => name)).toEqual(
    expect.arrayContaining(['hive', 'spark', 'dbt']),
  );
});

test("the manual's commands for the lake and the dashboards work there", async () => {
  expect(await runInApp(readCodeSamples('docs/lake.md', 'sh')[0])).toMatch(/^day,dau\n.*\nbehavior,.*\npv,\d+/s);
  expect(await runInApp('millrace dashboards >&2; millrace password superset')).toMatch(/^\S{16,}$/);
});

test("the manual's Hadoop commands work in that user's shell, and files persist across a restart", async () => {
  const stdout = await runInApp(`
    printf 'a\\na\\n' >words.txt
    echo 'from pyspark.sql import SparkSession; SparkSession.builder.getOrCreate().range(3).count()' >analysis.py
    { ${readCodeSamples('docs/cluster.md', 'sh')[1]} } >&2
    millrace cluster stop >&2
    millrace cluster start datanode >&2
    hadoop fs -cat /counts/part-00000`);
  expect(stdout.trim()).toBe('2 a');
});
