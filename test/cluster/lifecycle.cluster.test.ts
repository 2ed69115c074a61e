// Tests a home's lifecycle with PostgreSQL, which installs in seconds, stores data, and changes user under root.
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { findCluster } from '../../src/cluster/index.ts';
import { createPsqlCommand } from '../../src/cluster/services/postgres.ts';
import { getProcessState } from '../../src/cluster/supervisor/processes.ts';
import { runMillrace } from '../support/cli.ts';
import { findFreePort, occupyPort } from './temporary-home.ts';

const home = mkdtempSync('/var/tmp/millrace-lifecycle-');
const runClusterCommand = (...args) => runMillrace(['cluster', ...args], { env: { MILLRACE_HOME: home } });
const getServerState = () => getProcessState(findCluster(home), 'postgres');
const POLL_OPTIONS = { timeout: 60_000 };

async function runSql(statement, env = {}) {
  const command = createPsqlCommand(findCluster(home), 'postgres', ['-Atc', statement]);
  return (await execa(command.file, command.args, { env: { ...command.env, ...env } })).stdout;
}

afterAll(async () => {
  await runClusterCommand('stop');
  rmSync(home, { recursive: true });
});

test('setup names a port in use before it downloads anything', async () => {
  await using occupiedPort = await occupyPort();
  const { exitCode, stderr } = await runClusterCommand('setup', 'postgres', '--port', `postgres=${occupiedPort.port}`);
  expect(exitCode).toBe(3);
  expect(stderr).toContain(`port ${occupiedPort.port} (postgres)`);
  expect(existsSync(join(home, 'software/postgresql'))).toBe(false);
});

test('a setup that was killed during installation can be repeated', async () => {
  const args = ['setup', 'postgres', '--port', `postgres=${await findFreePort()}`];
  const killed = runClusterCommand(...args);
  await expect.poll(() => existsSync(join(home, 'software/postgresql')), POLL_OPTIONS).toBe(true);
  killed.kill('SIGKILL');
  expect((await killed).signal).toBe('SIGKILL');
  expect(findCluster(home)).toBeUndefined();

  expect(await runClusterCommand(...args)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^postgres +healthy/),
  });
  await runSql("create table kept as select 'safe' as word");
});

test('the password is required, and is in no log or settings file', async () => {
  await expect(runSql('select 1', { PGPASSWORD: 'postgres' })).rejects.toThrow('password authentication failed');
  const file = join(home, 'secrets/postgres-database');
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const matchingFiles = await execa('grep', ['-rlFf', file, 'conf', 'logs', 'secrets', 'cluster.json'], { cwd: home });
  expect(matchingFiles.stdout).toBe('secrets/postgres-database');
  expect(readFileSync(`/proc/${getServerState().pid}/status`, 'utf8')).not.toMatch(/^Uid:\s+0\s/m);
});

test('repeating setup restarts nothing; moving a port restarts the service with its data', async () => {
  const before = getServerState();
  expect((await runClusterCommand('setup')).exitCode).toBe(0);
  expect(getServerState()).toEqual(before);

  const port = await findFreePort();
  expect((await runClusterCommand('setup', '--port', `postgres=${port}`)).stdout).toContain(`127.0.0.1:${port}`);
  expect(await runSql('select word from kept')).toBe('safe');
});

test('two starts at once after a crash start one server', async () => {
  process.kill(getServerState().pid, 'SIGKILL');
  await expect.poll(async () => (await runClusterCommand('status')).stdout, POLL_OPTIONS).toMatch(/^postgres +crashed/);
  const starts = await Promise.all([runClusterCommand('start'), runClusterCommand('start')]);
  expect(starts.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  expect(starts.filter(({ stderr }) => stderr.includes('Starting postgres'))).toHaveLength(1);
  expect(await runSql('select word from kept')).toBe('safe');
});

test('supervise restarts a crashed service, and stops it on SIGTERM', async () => {
  const supervisor = runClusterCommand('supervise');
  try {
    let stderr = '';
    supervisor.stderr.on('data', (chunk) => (stderr += chunk));
    await expect.poll(() => stderr, POLL_OPTIONS).toContain('Watching');
    process.kill(getServerState().pid, 'SIGKILL');
    await expect.poll(() => stderr, POLL_OPTIONS).toMatch(/postgres has crashed.*postgres is up/s);
    expect(await runSql('select word from kept')).toBe('safe');
  } finally {
    supervisor.kill('SIGTERM');
  }
  expect((await supervisor).exitCode).toBe(0);
  expect(getServerState().state).toBe('stopped');
});
