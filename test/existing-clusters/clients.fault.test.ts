// The test cluster, as other people's clients see theirs.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { getAddresses } from '../../src/cluster/index.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { cluster, existingClusterEnv } from '../support/cluster.ts';
import { generateShopLog, readRunRecord } from '../support/shop.ts';
import { hdfs, hdfsRoot } from '../support/yarn.ts';
import { createConfDirectory, fetchTestJars, getFixturePath } from './support.ts';

const log = generateShopLog();
const localResult = await runMillrace(['job', 'run', 'daily_metrics'], { input: log, stripFinalNewline: false });
async function runClient(args, env, config = {}) {
  const { exitCode, stderr } = await runMillrace(args, {
    env: { ...existingClusterEnv, XDG_CACHE_HOME: createDirectory(), ...env },
    cwd: createDirectory({ 'millrace.yaml': JSON.stringify(config) }),
  });
  expect(exitCode, stderr).toBe(0);
}

test('on viewfs://, a run reads from one mount and works in another, and a job commits across them', async () => {
  const { hdfs: address } = getAddresses(cluster);
  const mounts = { '/user': `${hdfsRoot}/user`, '/data': `${hdfsRoot}/data`, '/tmp': '/tmp' };
  const links = Object.entries(mounts).map(([link, path]) => [
    `fs.viewfs.mounttable.test.link.${link}`,
    address + path,
  ]);
  const coreSite = { 'fs.defaultFS': 'viewfs://test', ...Object.fromEntries(links) };
  const env = {
    HADOOP_CONF_DIR: createConfDirectory({ 'core-site.xml': coreSite }, existingClusterEnv.HADOOP_CONF_DIR),
  };
  await hdfs.write(`${hdfsRoot}/data/log.csv`, log);

  const out = createDirectory();
  await runClient(['run', 'viewfs://test/data/log.csv', '--out', out], env);
  expect(readRunRecord(out, 'latest')).toMatchObject({ engine: 'hadoop', rows: { read: log.split('\n').length - 1 } });
  const job = ['job', 'run', 'daily_metrics', '-i', 'hdfs:///data/log.csv', '-o', 'viewfs://test/data/daily'];
  await runClient(job, env);
  expect(String(await hdfs.read(`${hdfsRoot}/data/daily/part-00000`))).toBe(localResult.stdout);
});

// The job is local, because the test cluster's application master cannot load the RPC engine that this client configures.
test("Hadoop 3.1's client, which has Jackson 2.7, compiles the classes, and reads and writes HDFS", async () => {
  const home = createDirectory();
  cpSync(getFixturePath('hadoop'), join(home, 'bin/hadoop'));
  const env = { HADOOP_HOME: home, TEST_HADOOP_JARS: await fetchTestJars('hadoop-3.1') };
  await hdfs.write(`${hdfsRoot}/日本/log.gz`, gzipSync(log));
  const job = ['job', 'run', 'daily_metrics', '-i', `hdfs://${hdfsRoot}/日本`, '-o', `hdfs://${hdfsRoot}/daily.tsv`];
  await runClient([...job, '--engine', 'local'], env, { hadoop: { folder: hdfsRoot } });
  expect(String(await hdfs.read(`${hdfsRoot}/daily.tsv`))).toBe(localResult.stdout);
});
