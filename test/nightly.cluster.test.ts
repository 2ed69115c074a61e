import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeSyntheticLog } from '../src/events/synthetic/log.ts';
import { listRuns } from '../src/pipeline/runs/history.ts';
import { openAirflow } from './airflow/airflow.ts';
import { CREDENTIALS, startMockServer } from './spotify/mock-server.ts';
import { createDirectory } from './support/cli.ts';
import { runMillraceOnCluster } from './support/cluster.ts';
import { faultTest } from './support/fault-test.ts';
import { readRunRecord } from './support/shop.ts';
import { expectDashboardsToShow, openSuperset } from './support/superset.ts';
import { expectSparkHistoryLink, submitTriggerForm } from './support/web-pages.ts';
import { hdfsRoot } from './support/yarn.ts';

/** Creates a project, and waits for its first scheduled run. */
async function runFirstSchedule(skip) {
  const credentials = `SPOTIFY_CLIENT_ID=${CREDENTIALS.id}\nSPOTIFY_SECRET=${CREDENTIALS.secret}\n`;
  const directory = createDirectory({ '.env': credentials });
  const out = join(directory, 'out');
  await writeSyntheticLog(join(directory, 'night 1.csv'), { rows: 20_000 });
  const spotify = await startMockServer();
  const airflow = await openAirflow(directory);
  const config = { input: 'night *.csv', out, skip, hadoop: { folder: hdfsRoot }, spotify: spotify.config };
  const outcome = await airflow.waitForOutcome(await airflow.startScheduledRun(config));
  expect(airflow.failures).toEqual([]);
  return { directory, out, airflow, config, outcome, published: readRunRecord(out, 'latest') };
}

test("a scheduled run reaches the dashboards and Spark's history", async () => {
  const { out, outcome, published } = await runFirstSchedule([]);
  const stages = ['jobs', 'hive', 'spark', 'spotify', 'dbt', 'gate'];
  const worked = ['fetch_spotify', 'wait_for_input', ...stages, 'publish', 'lake'];
  expect(outcome).toMatchObject({
    state: 'success',
    tasks: Object.fromEntries(worked.map((name) => [name, 'success'])),
  });
  expect(published).toMatchObject({ engine: 'hadoop', skipped: [], rows: { read: 20_000 } });
  expect(published.stages.map(({ name, status }) => `${name} ${status}`).sort()).toEqual(
    stages.map((name) => `${name} finished`).sort(),
  );
  // Every task resumed the same run.
  expect(listRuns(out)).toHaveLength(1);
  await using superset = await openSuperset(out);
  await expectDashboardsToShow(superset, out);
  await expectSparkHistoryLink(superset.page);
});

faultTest(
  'a scheduled run with invalid input leaves the dashboards unchanged, and the Trigger form takes several paths',
  async () => {
    // The verifiers would take minutes, and are tested above.
    const { directory, out, airflow, config, published } = await runFirstSchedule(['hive', 'dbt']);
    await using superset = await openSuperset(out);
    writeFileSync(join(directory, 'night 2.csv'), '7,1,1,pv,1511600000\n7,1,1,teleport,1511600001\n'.repeat(100));
    const dagRun = await airflow.startScheduledRun(config);
    expect(await airflow.waitForOutcome(dagRun)).toMatchObject({
      state: 'failed',
      tasks: { jobs: 'success', gate: 'failed', publish: 'upstream_failed' },
      tries: { gate: 1 },
    });
    expect(await airflow.log(dagRun, 'gate')).toContain('teleport');
    expect(airflow.failures).toMatchObject([{ task: 'gate', reason: expect.stringContaining('behaviors_known') }]);
    expect(readRunRecord(out, 'latest')).toEqual(published);
    await expectDashboardsToShow(superset, out);

    const paths = ['night 1.csv', 'night *.csv'];
    const parameters = await submitTriggerForm(superset.page, paths);
    const prepareArguments = ['nightly', 'prepare', 'plan', `--params=${JSON.stringify(parameters)}`];
    const { stdout } = await runMillraceOnCluster(prepareArguments, { cwd: directory });
    expect(JSON.parse(stdout).arguments.slice(-3)).toEqual(['--', ...paths]);
  },
);
