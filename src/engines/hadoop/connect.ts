import { existsSync, globSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import { type Cluster, ensureStarted, getAddresses, getClusterEnv, getToolPaths } from '../../cluster/index.ts';
import { createGateway, type Gateway } from '../../storage/gateway/gateway.ts';
import { createGatewayHdfs } from '../../storage/gateway/hdfs.ts';
import type { Location } from '../../storage/location.ts';
import type { Hdfs } from '../../storage/storage.ts';
import { createWebHdfs } from '../../storage/webhdfs.ts';
import { InputError, RunError } from '../../support/errors.ts';
import type { EngineConfig } from '../config.ts';
import { findTarget } from './engine.ts';

/** A connection to a cluster whose HDFS is running. */
export interface Connection {
  /** Set if this is the cluster that Millrace manages. */
  own?: Cluster;
  gateway: Gateway;
  address: string;
  hdfs: Hdfs;
  /** Millrace's directory in HDFS. */
  root: string;
  /** A local cache directory that persists between runs. */
  cache: string;
  /** The file system of a location, and its address. An empty host is the default one. */
  getFileSystem(location: Location): { address: string; hdfs: Hdfs };
  startYarn(): Promise<void>;
}

export interface ConnectOptions {
  signal?: AbortSignal;
  /** Receives the messages about services being started. */
  log?(text: string): void;
}

/** Connects to the cluster that the config and the environment select. The caller closes the gateway. */
export async function connect(config: EngineConfig, options: ConnectOptions): Promise<Connection> {
  const target = findTarget(config);
  if (!target) {
    throw new RunError('There is no cluster. Run scripts/setup_cluster.sh, or set HADOOP_HOME and HADOOP_CONF_DIR.');
  }
  const connection = await (target.own
    ? connectToManagedCluster(target.own, options)
    : connectToExistingCluster(target.home, target.confDir, options));
  const getFileSystem = ({ scheme, host }: Location) => {
    const address = `${scheme}://${host}`;
    return !host || address === connection.address
      ? connection
      : { address, hdfs: createGatewayHdfs(connection.gateway, address, options.signal) };
  };
  return { ...connection, getFileSystem, root: config.hadoop.folder ?? connection.root };
}

async function connectToManagedCluster(
  cluster: Cluster,
  { signal, log }: ConnectOptions,
): Promise<Omit<Connection, 'getFileSystem'>> {
  await ensureStarted(cluster, ['datanode'], log);
  const cache = join(cluster.home, 'cache/client');
  const user = process.env.HADOOP_USER_NAME || userInfo().username;
  return {
    own: cluster,
    gateway: createGateway({
      command: getToolPaths(cluster).hadoop,
      env: getClusterEnv(cluster),
      classPath: [],
      cache,
    }),
    address: getAddresses(cluster).hdfs,
    hdfs: createWebHdfs({ address: getAddresses(cluster).namenode, user, signal }),
    root: '/millrace',
    cache,
    startYarn: () => ensureStarted(cluster, ['hadoop'], log),
  };
}

async function connectToExistingCluster(
  home: string,
  confDir: string | undefined,
  { signal }: ConnectOptions,
): Promise<Omit<Connection, 'getFileSystem'>> {
  const command = join(home, 'bin/hadoop');
  if (!existsSync(command)) throw new InputError(`${command} does not exist. Check HADOOP_HOME or hadoop.home.`);
  if (confDir && !existsSync(confDir)) {
    throw new InputError(`${confDir} does not exist. Check HADOOP_CONF_DIR or hadoop.confDir.`);
  }
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'millrace');
  const streamingJars = globSync('share/hadoop/tools/lib/hadoop-streaming-*.jar', { cwd: home });
  const gateway = createGateway({
    command,
    env: { HADOOP_HOME: home, ...(confDir && { HADOOP_CONF_DIR: confDir }) },
    classPath: streamingJars.map((jar) => join(home, jar)),
    cache,
  });
  try {
    const [, address, userDirectory] = /^(\w+:(?:\/\/[^/]*)?)(.*)/.exec(
      (await gateway.call('home')) as string,
    ) as string[];
    if (address === 'file:') {
      throw new InputError(
        `The Hadoop in ${home} names no HDFS in fs.defaultFS. Check HADOOP_CONF_DIR or hadoop.confDir.`,
      );
    }
    const hdfs = createGatewayHdfs(gateway, address, signal);
    return { gateway, address, hdfs, root: `${userDirectory}/millrace`, cache, startYarn: async () => {} };
  } catch (error) {
    await gateway.close();
    throw error;
  }
}
