import { expect, test } from 'vitest';
import { resolveServices } from '../../src/cluster/catalog.ts';
import { isRoot } from '../../src/cluster/home.ts';
import { getAddresses } from '../../src/cluster/index.ts';
import { listServiceProcesses } from '../../src/cluster/supervisor/processes.ts';
import { executeTrino } from '../../src/engines/trino/client.ts';
import { cluster, runMillraceOnCluster, runTool } from '../support/cluster.ts';
import { listRefusingPorts } from './second-account.ts';
import { connectRpcFrom, listListeningSockets } from './sockets.ts';

const addresses = getAddresses(cluster);
const isLoopback = ({ address }) => ['127.0.0.1', '[::1]', '[::ffff:127.0.0.1]'].includes(address);

test('every service is healthy', async () => {
  const { exitCode, stdout } = await runMillraceOnCluster(['cluster', 'status', '--json']);
  expect(JSON.parse(stdout).map(({ name }) => name)).toEqual(
    cluster.services.filter((name) => name !== 'nodemanager2'),
  );
  expect(exitCode).toBe(0);
});

test('every service listens on loopback only, except the shuffle port, which requires a token', async () => {
  const { stdout } = await runMillraceOnCluster(['cluster', 'status', '--json']);
  const sockets = await listListeningSockets();
  const publicPorts = [];
  for (const { name, pid } of JSON.parse(stdout).filter(({ pid }) => pid)) {
    // A NodeManager's child processes are other tests' containers, whose ports the next test covers.
    const children = name.startsWith('nodemanager')
      ? []
      : listServiceProcesses(cluster, name).map((child) => child.pid);
    const serviceSockets = sockets.filter((socket) =>
      [pid, ...children].some((ownerPid) => socket.pids.includes(ownerPid)),
    );
    const expected = Object.keys(resolveServices([name]).find((service) => service.name === name).ports);
    expect(
      serviceSockets.map(({ port }) => port),
      name,
    ).toEqual(expect.arrayContaining(expected.map((port) => cluster.ports[port])));
    publicPorts.push(...serviceSockets.filter((socket) => !isLoopback(socket)).map(({ port }) => port));
  }
  expect(publicPorts).toEqual([cluster.ports['nodemanager-shuffle']]);

  const shuffle = await fetch(`http://127.0.0.1:${publicPorts[0]}/mapOutput?job=job_1_0001&reduce=0&map=attempt_1`, {
    headers: { name: 'mapreduce', version: '1.0.0' },
  });
  expect(shuffle.status).toBe(401);
});

test('the usual commands run a streaming job, whose application master rejects calls from other addresses and accounts', async () => {
  const directory = `/tmp/services-test-${Date.now()}`;
  const name = `test-${Date.now()}`;
  await runTool('hadoop', ['fs', '-put', '-', `${directory}.txt`], { input: 'b\na\nb\n' });
  const settings = [`-Dmapreduce.job.name=${name}`, '-Dmapreduce.job.maps=1', '-Dmapreduce.job.ubertask.enable=true'];
  const files = ['-input', `${directory}.txt`, '-output', directory];
  const job = runTool('mapred', ['streaming', ...settings, ...files, '-mapper', 'cat', '-reducer', 'uniq -c']);

  const findApplication = async () => {
    const { apps } = await (await fetch(`${addresses.resourcemanager}/ws/v1/cluster/apps`)).json();
    return apps?.app?.find((app) => app.name === name);
  };
  await expect.poll(async () => (await findApplication())?.amRPCAddress, { timeout: 180_000 }).toMatch(/:\d+$/);
  const { id, amRPCAddress } = await findApplication();
  const masterPort = amRPCAddress.split(':').at(-1);
  const response = await connectRpcFrom(
    '127.0.0.2',
    masterPort,
    'org.apache.hadoop.mapreduce.v2.api.MRClientProtocolPB',
  );
  expect(response).toContain('Host 127.0.0.2 is not authorized');
  if (isRoot) expect(await listRefusingPorts([masterPort])).toEqual([masterPort]);

  await job;
  expect((await runTool('hdfs', ['dfs', '-cat', `${directory}/part-*`])).stdout).toMatch(/^ +1 a\s+2 b\s*$/);
  const readLogs = async () => (await runTool('yarn', ['logs', '-applicationId', id], { reject: false })).stdout;
  await expect.poll(readLogs, { timeout: 60_000 }).toContain('LogAggregationType: AGGREGATED');
  await runTool('hadoop', ['fs', '-rm', '-r', directory, `${directory}.txt`]);
});

test('clients start from the archive of shared classes', async () => {
  const { stdout } = await runTool('hadoop', ['fs', '-ls', '/'], { env: { HADOOP_CLIENT_OPTS: '-Xlog:class+load' } });
  expect(stdout).toContain('org.apache.hadoop.conf.Configuration source: shared objects file');
});

test.each([
  ['namenode', '/webhdfs/v1/tmp/from-a-web-page?op=MKDIRS'],
  ['resourcemanager', '/ws/v1/cluster/apps/new-application'],
])('%s refuses a state-changing request from a browser', async (service, path) => {
  const method = service === 'namenode' ? 'PUT' : 'POST';
  const response = await fetch(addresses[service] + path, { method, headers: { 'user-agent': 'Mozilla/5.0' } });
  expect(response.status).toBe(400);
  expect(response.statusText + (await response.text())).toContain('CSRF');
});

test('in Trino the user superset reads, and changes nothing', async () => {
  const schema = `access_${Date.now()}`;
  const connectAs = (user) => (sql) => executeTrino({ url: addresses.trino, user, schema }, sql);
  const [owner, reader] = [connectAs('millrace'), connectAs('superset')];
  await owner(`create schema ${schema}`);
  try {
    await owner('create table numbers as select 7 as n');
    for (const statement of [
      'insert into numbers values 8',
      'delete from numbers',
      'drop table numbers',
      'create table copy as select * from numbers',
      'alter table numbers execute optimize',
      'alter table numbers execute rollback_to_snapshot(1)',
      `call system.unregister_table('${schema}', 'numbers')`,
      `create schema hive.${schema}_more`,
    ]) {
      await expect(reader(statement), statement).rejects.toThrow('Access Denied');
    }
    expect(await reader('select n from numbers')).toEqual([[7]]);
  } finally {
    await owner(`drop schema ${schema} cascade`);
  }
});

test('setup refuses to change the HDFS port, which table locations contain', async () => {
  const { exitCode, stderr } = await runMillraceOnCluster(['cluster', 'setup', '--port', 'hdfs=7020']);
  expect(exitCode).toBe(2);
  expect(stderr).toContain(`--port hdfs=${cluster.ports.hdfs}`);
});
