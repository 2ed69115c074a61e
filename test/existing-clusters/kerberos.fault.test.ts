// Millrace's client against an HDFS that requires Kerberos. YARN cannot: its secure mode needs Hadoop's native library.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, describe, expect, test } from 'vitest';
import { createGateway } from '../../src/storage/gateway/gateway.ts';
import { createGatewayHdfs } from '../../src/storage/gateway/hdfs.ts';
import { testStorageContract } from '../storage/contract.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { existingClusterEnv } from '../support/cluster.ts';
import { generateShopLog, readRunRecord } from '../support/shop.ts';
import { createConfDirectory, fetchTestJars, getFixturePath } from './support.ts';

async function findFreePort() {
  await using server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server.address().port;
}

const directory = createDirectory();
const address = `hdfs://localhost:${await findFreePort()}`;
const [principal, keytab] = ['hdfs/localhost@EXAMPLE.COM', join(directory, 'hdfs.keytab')];
const listeners = ['namenode.http-address', 'datanode.address', 'datanode.http.address', 'datanode.ipc.address'];
const confDirectory = createConfDirectory({
  'core-site.xml': {
    'fs.defaultFS': address,
    'hadoop.tmp.dir': directory,
    'hadoop.security.authentication': 'kerberos',
  },
  'yarn-site.xml': { 'yarn.resourcemanager.principal': principal },
  'hdfs-site.xml': {
    ...Object.fromEntries(listeners.map((name) => [`dfs.${name}`, '127.0.0.1:0'])),
    'dfs.replication': 1,
    'dfs.datanode.hostname': 'localhost',
    'dfs.namenode.kerberos.principal': principal,
    'dfs.namenode.keytab.file': keytab,
    'dfs.datanode.kerberos.principal': principal,
    'dfs.datanode.keytab.file': keytab,
    'dfs.web.authentication.kerberos.principal': 'HTTP/localhost@EXAMPLE.COM',
    'dfs.block.access.token.enable': true,
    // A secure DataNode otherwise needs a privileged port, or HTTPS.
    'ignore.secure.ports.for.testing': true,
  },
});
const env = {
  ...existingClusterEnv,
  HADOOP_CONF_DIR: confDirectory,
  HADOOP_OPTS: `-Djava.security.krb5.conf=${directory}/krb5.conf`,
  KRB5CCNAME: join(directory, 'alice.ccache'),
  XDG_CACHE_HOME: createDirectory(),
};
const command = join(env.HADOOP_HOME, 'bin/hadoop');
const runJavaFixture = (classPath, name, ...args) =>
  execa(command, [getFixturePath(name), ...args], { env: { ...env, HADOOP_CLASSPATH: classPath } });

const kdcJars = `${await fetchTestJars('minikdc')}/*`;
const servers = runJavaFixture(kdcJars, 'SecureHdfs.java', directory, String(await findFreePort()));
const gateway = createGateway({ command, env, classPath: [], cache: join(env.XDG_CACHE_HOME, 'millrace') });
afterAll(async () => {
  await gateway.close();
  servers.stdin.end();
  await servers;
});
await new Promise((resolve, reject) => {
  servers.stdout.on('data', (text) => String(text).includes('ready') && resolve());
  servers.catch(reject);
});
const hdfs = createGatewayHdfs(gateway, address);

describe('with a ticket', () => testStorageContract(hdfs, '/user/alice/contract'));

test('commands read and write with a ticket, and without one say that it is missing', async () => {
  const [log, out] = [generateShopLog(), createDirectory()];
  await hdfs.write('/user/alice/log.csv', log);
  const input = 'hdfs:///user/alice/log.csv';
  const runArguments = ['run', input, '--engine', 'local', '--out', out];
  expect(await runMillrace(runArguments, { env })).toMatchObject({ exitCode: 0 });
  expect(readRunRecord(out, 'latest').rows.read).toBe(log.split('\n').length - 1);

  const jobArguments = [
    'job',
    'run',
    'daily_metrics',
    '--engine',
    'local',
    '-i',
    input,
    '-o',
    'hdfs:///user/alice/out',
  ];
  expect(await runMillrace(jobArguments, { env })).toMatchObject({ exitCode: 0 });
  expect(String(await hdfs.read('/user/alice/out/part-00000'))).toContain('2024-03-01');

  expect(await runMillrace(runArguments, { env: { ...env, KRB5CCNAME: join(directory, 'absent') } })).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining('kinit'),
  });
});

test('a task reads its split with the delegation token that the input format fetched', async () => {
  await hdfs.write('/user/alice/split.txt', 'one\ntwo\n');
  const splits = [[{ path: `${address}/user/alice/split.txt`, name: 'split.txt', start: 0, length: 8 }]];
  const splitsFile = join(createDirectory({ splits: JSON.stringify(splits) }), 'splits');
  const classes = await gateway.getClassDirectory();
  const readSplit = (hasTokens) => runJavaFixture(classes, 'ReadWithTokens.java', splitsFile, String(hasTokens));
  expect((await readSplit(true)).stdout).toBe('one\ntwo');
  await expect(readSplit(false)).rejects.toThrow('Client cannot authenticate');
});
