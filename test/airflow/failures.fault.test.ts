import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CREDENTIALS, createApiError, startMockServer } from '../spotify/mock-server.ts';
import { createDirectory } from '../support/cli.ts';
import { generateShopLog, readRunRecord } from '../support/shop.ts';
import { openAirflow } from './airflow.ts';

const LOCAL = { input: 'logs', out: 'out', engine: 'local' };

test('a Spotify outage fails the DAG run, and the event tables are still published', async () => {
  const env = `SPOTIFY_CLIENT_ID=${CREDENTIALS.id}\nSPOTIFY_SECRET=${CREDENTIALS.secret}\n`;
  const directory = createDirectory({ 'logs/a.csv': generateShopLog(), '.env': env });
  const spotify = await startMockServer({ modifyResponse: () => createApiError(503, 'Service unavailable') });
  const airflow = await openAirflow(directory);

  const dagRun = await airflow.startScheduledRun({ ...LOCAL, spotify: { ...spotify.config, retries: 0 } });
  expect(await airflow.waitForOutcome(dagRun)).toMatchObject({
    state: 'failed',
    tasks: { fetch_spotify: 'failed', publish: 'success' },
  });
  expect(readRunRecord(directory, 'out/latest').verdict).toBe('passed');
  expect(airflow.failures).toMatchObject([{ task: 'fetch_spotify', reason: expect.stringContaining('503') }]);
});

test('a run without input skips its tasks, and a trigger with parameters gets its own directory', async () => {
  const name = "it's $(date) {{ ds }}.csv";
  const directory = createDirectory({ [name]: generateShopLog() });
  const airflow = await openAirflow(directory);

  const dagRun = await airflow.startScheduledRun({ ...LOCAL, input: [] });
  expect(await airflow.waitForOutcome(dagRun)).toMatchObject({ state: 'success', tasks: { publish: 'skipped' } });
  expect(await airflow.log(dagRun, 'wait_for_input')).toContain('No `input` is configured');

  const manual = await airflow.trigger({ input: [name], from: '2024-03-02' });
  expect(await airflow.waitForOutcome(manual)).toMatchObject({ state: 'success' });
  const [manualDirectory] = readdirSync(join(directory, 'out/manual'));
  const published = readRunRecord(directory, 'out/manual', manualDirectory, 'latest');
  expect(published).toMatchObject({ inputs: [{ name }], settings: { from: '2024-03-02' } });
  expect(existsSync(join(directory, 'out/latest'))).toBe(false);
});

test('a task that times out is tried once more', async () => {
  const airflow = await openAirflow(createDirectory({ 'logs/a.csv': generateShopLog() }));
  const dagRun = await airflow.startScheduledRun({ ...LOCAL, nightly: { settleSeconds: 3600, timeoutMinutes: 0.2 } });
  expect(await airflow.waitForOutcome(dagRun)).toMatchObject({
    state: 'failed',
    tasks: { wait_for_input: 'failed', publish: 'upstream_failed' },
    tries: { wait_for_input: 2 },
  });
  expect(airflow.failures).toMatchObject([{ task: 'wait_for_input', reason: expect.stringContaining('Timeout') }]);
});
