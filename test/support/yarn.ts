import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { afterAll, onTestFinished, vi } from 'vitest';
import { configSchema } from '../../src/cli/config.ts';
import { transferDirectory } from '../../src/cluster/access/permissions.ts';
import { getAddresses } from '../../src/cluster/index.ts';
import { openHadoop } from '../../src/engines/hadoop/open.ts';
import { createWebHdfs } from '../../src/storage/webhdfs.ts';
import { createDirectory, isolatedEnv } from './cli.ts';
import { cluster, ownClusterEnv } from './cluster.ts';

/** The test cluster's HDFS. */
export const hdfs = createWebHdfs({ address: getAddresses(cluster).namenode, user: userInfo().username });

/** A directory in HDFS for this test file, removed after it. */
export const hdfsRoot = `/tests/${crypto.randomUUID()}`;
afterAll(() => hdfs.remove(hdfsRoot));

/** A local directory that YARN's containers can write to, removed after the test. */
export function createContainerDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'millrace-containers-'));
  if (cluster.serviceAccount) transferDirectory(directory, cluster.serviceAccount);
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

/** The names in a directory of HDFS. */
export const listHdfsNames = async (directory) =>
  (await hdfs.list(directory)).map(({ path }) => path.slice(directory.length + 1));

/** Opens the test cluster in this process, with the given `hadoop` section of the config. */
export async function openTestHadoop(settings = {}, env = ownClusterEnv) {
  for (const [name, value] of Object.entries({ ...isolatedEnv, XDG_CACHE_HOME: createDirectory(), ...env })) {
    vi.stubEnv(name, value);
  }
  try {
    return await openHadoop(v.parse(configSchema, { hadoop: { folder: hdfsRoot, ...settings } }), createDirectory());
  } finally {
    vi.unstubAllEnvs();
  }
}

/** The ResourceManager's records of the applications that have `tag`, oldest first. */
export async function listTaggedApplications(tag) {
  const { apps } = await queryResourceManager(`apps?applicationTags=${tag}`);
  return (apps?.app ?? []).sort((a, b) => a.startedTime - b.startedTime);
}

/** A resource of the ResourceManager's REST API. */
export async function queryResourceManager(path) {
  return (await fetch(`${getAddresses(cluster).resourcemanager}/ws/v1/cluster/${path}`)).json();
}

/** Waits until the check passes, and returns its result. */
export const waitUntil = (check) => vi.waitFor(check, { timeout: 120_000, interval: 100 });
