import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { getLogFile, rotateLogs } from '../../src/cluster/supervisor/logs.ts';
import { getProcessState, listServiceProcesses } from '../../src/cluster/supervisor/processes.ts';
import { startInOrder } from '../../src/cluster/supervisor/start.ts';
import { stopInOrder } from '../../src/cluster/supervisor/stop.ts';
import { createEmptyCluster, occupyPort } from './temporary-home.ts';

const discardLog = () => {};

/** A service that runs a shell script in the home, and is ready once the script has made `NAME.ready`. */
function defineShellService(cluster, name, script, overrides = {}) {
  const service = {
    name,
    needs: [],
    ports: {},
    daemon: {
      command: () => ({ file: '/bin/sh', args: ['-c', script] }),
      check: async () => void statSync(join(cluster.home, `${name}.ready`)),
      address: () => name,
    },
    ...overrides,
  };
  onTestFinished(() => stopInOrder(cluster, [service], discardLog));
  return service;
}

test('a service starts once, after its dependencies are healthy, and without the caller’s environment', async () => {
  const cluster = createEmptyCluster();
  vi.stubEnv('SPOTIFY_SECRET', 'test-secret');
  const first = defineShellService(cluster, 'first', 'sleep 0.3; touch first.ready; exec sleep 60');
  const second = defineShellService(
    cluster,
    'second',
    'test -e first.ready && env > env && mv env second.ready && exec sleep 60',
    {
      needs: ['first'],
    },
  );
  await startInOrder(cluster, [first, second], discardLog);
  expect(readFileSync(join(cluster.home, 'second.ready'), 'utf8')).not.toContain('test-secret');

  const before = getProcessState(cluster, 'second');
  await startInOrder(cluster, [first, second], discardLog);
  expect(getProcessState(cluster, 'second')).toEqual({ state: 'running', pid: before.pid });
});

test('a service that exits during startup is reported with the tail of its log', async () => {
  const cluster = createEmptyCluster();
  const service = defineShellService(cluster, 'broken', 'echo no such volume >&2; exit 1');
  await expect(startInOrder(cluster, [service], discardLog)).rejects.toThrow(
    /broken exited.*broken\.log.*no such volume/s,
  );
});

test('a port in use is named, and nothing starts', async () => {
  await using occupiedPort = await occupyPort();
  const cluster = { ...createEmptyCluster(), ports: { web: occupiedPort.port } };
  const service = defineShellService(cluster, 'web', 'touch web.ready; exec sleep 60', { ports: { web: 80 } });
  await expect(startInOrder(cluster, [service], discardLog)).rejects.toThrow(`port ${occupiedPort.port} (web)`);
  expect(getProcessState(cluster, 'web').state).toBe('stopped');
});

test('stop terminates the orphans of a crashed service, but not the same service of another home', async () => {
  const [cluster, otherCluster] = [createEmptyCluster(), createEmptyCluster()];
  const script = 'setsid sleep 60 & touch node.ready; exec sleep 60';
  const service = defineShellService(cluster, 'node', script);
  await startInOrder(cluster, [service], discardLog);
  await startInOrder(otherCluster, [defineShellService(otherCluster, 'node', script)], discardLog);
  process.kill(getProcessState(cluster, 'node').pid, 'SIGKILL');
  await expect.poll(() => getProcessState(cluster, 'node').state).toBe('crashed');
  expect(listServiceProcesses(cluster, 'node')).toHaveLength(1);

  await stopInOrder(cluster, [service], discardLog);
  expect(listServiceProcesses(cluster, 'node')).toEqual([]);
  expect(getProcessState(cluster, 'node').state).toBe('stopped');
  expect(listServiceProcesses(otherCluster, 'node')).toHaveLength(2);
});

test('a recorded pid that now belongs to another program is not signalled', async () => {
  const cluster = createEmptyCluster();
  const unrelatedProcess = spawn('sleep', ['60']);
  onTestFinished(() => unrelatedProcess.kill());
  const service = defineShellService(cluster, 'web', 'touch web.ready; exec sleep 60');
  const record = { format: 1, pid: unrelatedProcess.pid, identity: 'an-earlier-boot 1234' };
  writeFileSync(join(cluster.home, 'run/web.json'), JSON.stringify(record));
  expect(getProcessState(cluster, 'web').state).toBe('crashed');

  await startInOrder(cluster, [service], discardLog);
  expect(getProcessState(cluster, 'web').state).toBe('running');
  await stopInOrder(cluster, [service], discardLog);
  expect(existsSync(`/proc/${unrelatedProcess.pid}`)).toBe(true);
  expect(unrelatedProcess.signalCode).toBeNull();
});

test('a long log is rotated, and three old ones are kept', () => {
  const cluster = createEmptyCluster();
  const file = getLogFile(cluster, 'namenode');
  for (const generation of '1234') {
    appendFileSync(file, generation);
    truncateSync(file, 16 * 2 ** 20);
    rotateLogs(cluster);
  }
  appendFileSync(file, '5');
  rotateLogs(cluster);
  const logs = readdirSync(join(cluster.home, 'logs')).sort();
  expect(logs.map((name) => readFileSync(join(cluster.home, 'logs', name), 'latin1')[0])).toEqual(['5', '4', '3', '2']);
});
