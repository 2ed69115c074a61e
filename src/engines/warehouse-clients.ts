// How Hive and Spark are reached: as the config names them, else as services of our own cluster.
import { join } from 'node:path';
import { type Cluster, findCluster, getJdbcClient, getToolPaths, hasService } from '../cluster/index.ts';
import type { EngineConfig } from './config.ts';
import type { Hadoop } from './hadoop/hadoop.ts';

type Context = { config: EngineConfig; hadoop?: Hadoop };

export interface HiveClient extends ReturnType<typeof getJdbcClient> {
  /** Set where the server is ours, to start and to size work for. */
  cluster?: Cluster;
}

export interface SparkClient {
  submit: string;
  cluster?: Cluster;
}

/** Undefined where there is no Hive. */
export function findHiveClient({ config, hadoop }: Context): HiveClient | undefined {
  const { url, classPath, java = defaultJava() } = config.warehouse.hive;
  if (url) return { url, classPath, java, options: [] };
  const cluster = hadoop?.own ? findCluster() : undefined;
  return hasService(cluster, 'hiveserver2') ? { ...getJdbcClient(cluster), cluster } : undefined;
}

/** Undefined where there is no Spark. */
export function findSparkClient({ config, hadoop }: Context): SparkClient | undefined {
  const { submit } = config.warehouse.spark;
  if (submit) return { submit };
  const cluster = hadoop?.own ? findCluster() : undefined;
  return hasService(cluster, 'spark') ? { submit: getToolPaths(cluster).sparkSubmit, cluster } : undefined;
}

function defaultJava(): string {
  return process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin/java') : 'java';
}
