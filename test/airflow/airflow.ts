import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { getHttpAddress } from '../../src/cluster/home.ts';
import { getSecret } from '../../src/cluster/secrets.ts';
import { getNightlySettingsPath } from '../../src/pipeline/nightly/apply.ts';
import { cluster, runMillraceOnCluster } from '../support/cluster.ts';

const address = getHttpAddress(cluster, 'airflow');

/** Waits until the check passes, polling rarely enough not to slow the run. */
export const pollUntil = (check, minutes = 3) => vi.waitFor(check, { timeout: minutes * 60_000, interval: 1000 });

/** The test cluster's Airflow, logged in, for one test whose config file and input lie in `directory`. */
export async function openAirflow(directory) {
  const { access_token } = await request('/auth/token', {
    username: 'admin',
    password: getSecret(cluster, 'airflow-admin'),
  });
  const api = (path, body, method) => request(`/api/v2/dags/nightly${path}`, body, method, access_token);
  const runPath = (id) => `/dagRuns/${encodeURIComponent(id)}`;
  const runs = async (query) => (await api(`/dagRuns?order_by=-run_after&${query}`)).dag_runs;
  const webhook = await listen();

  async function stopRuns() {
    for (const { dag_run_id } of await runs('state=running&state=queued')) {
      await api(runPath(dag_run_id), { state: 'failed' }, 'PATCH');
    }
  }
  onTestFinished(async () => {
    rmSync(getNightlySettingsPath(cluster.home), { force: true });
    await stopRuns();
  });

  /** Writes the config file and applies it. Airflow has read it when this returns. */
  async function configure(config, time) {
    const at = time.toISOString().slice(11, 16);
    const nightly = {
      at,
      timezone: 'UTC',
      settleSeconds: 1,
      retryMinutes: 0.02,
      webhook: webhook.url,
      ...config.nightly,
    };
    writeFileSync(join(directory, 'millrace.yaml'), JSON.stringify({ ...config, nightly }));
    expect(await runMillraceOnCluster(['nightly', 'apply'], { cwd: directory })).toMatchObject({ exitCode: 0 });
    const cron = `${time.getUTCMinutes()} ${time.getUTCHours()} * * *`;
    await pollUntil(async () => expect(await api('')).toMatchObject({ timetable_summary: cron, is_stale: false }));
  }

  return {
    /** The errors that the webhook received. */
    get failures() {
      return webhook.received.filter(({ level }) => level === 'error');
    },

    /** Sets the schedule to this minute, and returns the id of the run that the scheduler then starts. */
    async startScheduledRun(config) {
      const minute = () => new Date(Math.floor(Date.now() / 60_000) * 60_000);
      const lastNight = async () => (await runs('run_type=scheduled'))[0];
      // A new Airflow has no DAG yet.
      const last = await lastNight().catch(() => undefined);
      await pollUntil(() => expect(+minute()).toBeGreaterThan(last ? Date.parse(last.run_after) : 0));
      const time = minute();
      await configure(config, time);
      await pollUntil(async () => expect(Date.parse((await lastNight()).run_after)).toBe(+time));
      return (await lastNight()).dag_run_id;
    },

    trigger: async (conf = {}) => (await api('/dagRuns', { logical_date: null, conf })).dag_run_id,

    clear: (id, task) =>
      api('/clearTaskInstances', { dry_run: false, only_failed: false, dag_run_id: id, task_ids: [task] }),

    stopRuns,

    /** Waits for a run to end. It gives its state, and by task each one's state and tries. */
    async waitForOutcome(id) {
      await pollUntil(async () => expect(['success', 'failed']).toContain((await api(runPath(id))).state), 12);
      const { task_instances: tasks } = await api(`${runPath(id)}/taskInstances`);
      const byTask = (field) => Object.fromEntries(tasks.map((task) => [task.task_id, task[field]]));
      return { state: (await api(runPath(id))).state, tasks: byTask('state'), tries: byTask('try_number') };
    },

    /** The log of one try, as the web page gets it. */
    log: async (id, task, attempt = 1) =>
      JSON.stringify(await api(`${runPath(id)}/taskInstances/${task}/logs/${attempt}`)),
  };
}

async function request(path, body, method = body ? 'POST' : 'GET', token = undefined) {
  const response = await fetch(address + path, {
    method,
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path} answers ${response.status}: ${await response.text()}`);
  return response.json();
}

async function listen() {
  const received = [];
  const server = createServer(async (message, response) => {
    received.push(await json(message));
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/hook`, received };
}
