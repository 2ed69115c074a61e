// Only root can start a process as a second account.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isRoot } from '../../src/cluster/home.ts';
import { getAddresses } from '../../src/cluster/index.ts';
import { listServiceProcesses } from '../../src/cluster/supervisor/processes.ts';
import { cluster } from '../support/cluster.ts';
import { listRefusingPorts, runAsSecondAccount } from './second-account.ts';
import { listListeningSockets } from './sockets.ts';

const addresses = getAddresses(cluster);
const PASSWORD_SERVICES = ['postgres', 'redis', 'minio', 'superset', 'airflow'];
const listPids = (service) => listServiceProcesses(cluster, service).map(({ pid }) => pid);
const requestAsSecondAccount = (url) =>
  runAsSecondAccount('curl', ['--silent', '--noproxy', '*', '--write-out', '%{http_code}', url]);

test('only the task runner has processes that run as root', () => {
  const isRootProcess = (pid) => /^Uid:.*\s0\s/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  const rootServices = cluster.services.filter((name) => listPids(name).some(isRootProcess));
  expect(rootServices).toEqual(isRoot ? ['task-runner'] : []);
});

describe.runIf(isRoot)('a second account', () => {
  test('is refused on every port of the services that ask for no password', async () => {
    const pids = cluster.services.filter((name) => !PASSWORD_SERVICES.includes(name)).flatMap(listPids);
    const sockets = (await listListeningSockets()).filter((socket) => socket.pids.some((pid) => pids.includes(pid)));
    const ports = sockets.map(({ port }) => port);
    const namedPorts = ['hdfs', 'datanode-transfer', 'yarn', 'metastore', 'hiveserver2', 'spark', 'trino'];
    expect(ports).toEqual(expect.arrayContaining(namedPorts.map((name) => cluster.ports[name])));
    expect(await listRefusingPorts([...ports, cluster.ports.redis])).toEqual(ports);
  });

  test("gets no listing from WebHDFS with the owner's name, as the owner does", async () => {
    const url = `${addresses.namenode}/webhdfs/v1/?op=LISTSTATUS&user.name=root`;
    expect((await fetch(url)).status).toBe(200);
    expect((await requestAsSecondAccount(url)).stdout).toBe('000');
  });

  test.each([
    ['minio', '/', '403'],
    ['superset', '/api/v1/database/', '401'],
    ['airflow', '/api/v2/dags', '401'],
  ])('needs a password for %s', async (service, path, status) => {
    const { stdout } = await requestAsSecondAccount(`http://127.0.0.1:${cluster.ports[service]}${path}`);
    expect(stdout.slice(-3)).toBe(status);
  });

  test('needs a password for Redis and PostgreSQL', async () => {
    const script = 'exec 3<>/dev/tcp/127.0.0.1/$0; echo DBSIZE >&3; head -1 <&3';
    expect((await runAsSecondAccount('bash', ['-c', script, cluster.ports.redis])).stdout).toContain('NOAUTH');
    const rules = readFileSync(join(cluster.home, 'data/postgres/pg_hba.conf'), 'utf8').match(/^\w.*/gm);
    expect(new Set(rules.map((rule) => rule.split(/\s+/).at(-1)))).toEqual(new Set(['scram-sha-256']));
  });

  test('can reach nothing in the home', async () => {
    const paths = ['.', ...readdirSync(cluster.home)].map((name) => join(cluster.home, name));
    const { stdout, stderr } = await runAsSecondAccount('ls', ['--directory', ...paths], { env: { LC_ALL: 'C' } });
    expect(stdout).toBe(cluster.home);
    expect(stderr.match(/Permission denied/g)).toHaveLength(paths.length - 1);
  });
});
