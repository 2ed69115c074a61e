import { posix } from 'node:path';
import { type Cluster, findCluster, getJdbcClient, hasService } from '../../src/cluster/index.ts';
import type { ScriptParameters } from '../../src/engines/hive/script.ts';
import { openHiveSession } from '../../src/engines/hive/session.ts';

/** Returns Millrace's cluster, which must have both verifiers. */
export function getVerifierCluster(): Cluster {
  const cluster = findCluster();
  if (hasService(cluster, 'hiveserver2') && hasService(cluster, 'spark')) return cluster;
  throw new Error('This suite needs a cluster with Hive and Spark: run scripts/setup_cluster.sh.');
}

/** Opens a session with default settings, and the table `raw_events` over `path`, the only file in its HDFS directory. */
export async function openRawEventsSession(path: string) {
  const session = await openHiveSession(getJdbcClient(getVerifierCluster()), new AbortController().signal);
  const queryRows = (file: string, parameters?: ScriptParameters): Promise<string[][]> =>
    Array.fromAsync(session.query(`../bench/hive/${file}`, parameters));
  await queryRows('raw_events.sql', { directory: posix.dirname(path) });
  return { queryRows, [Symbol.asyncDispose]: session[Symbol.asyncDispose] };
}
