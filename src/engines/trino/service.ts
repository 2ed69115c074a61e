import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Cluster, ensureStarted, findCluster, getAddresses, hasService } from '../../cluster/index.ts';
import { InputError } from '../../support/errors.ts';
import type { Hadoop } from '../hadoop/hadoop.ts';
import type { TrinoSession } from './client.ts';

/** Whether `hadoop` is the managed cluster, with `service` set up. An existing cluster has no lake. */
export function hasClusterService(hadoop: Hadoop | undefined, service: 'trino' | 'dbt'): boolean {
  return Boolean(hadoop?.own) && hasService(findCluster(), service);
}

/** Opens a session with the managed cluster's Trino, which is started if it is stopped. */
export async function openTrino(signal?: AbortSignal): Promise<TrinoSession & { cluster: Cluster }> {
  const cluster = findCluster() as Cluster;
  await ensureStarted(cluster, ['trino']);
  return { cluster, url: getAddresses(cluster).trino, user: 'millrace', signal };
}

/** Throws unless the managed cluster's Trino was set up for S3. It starts the cluster's MinIO if that is the service. */
export async function ensureS3Access(): Promise<void> {
  const cluster = findCluster() as Cluster;
  if (!readFileSync(join(cluster.home, 'conf/trino/catalog/iceberg.properties'), 'utf8').includes('fs.native-s3')) {
    throw new InputError(
      '"lake.location" is in S3, and Trino is not set up for S3. Set "cluster.s3" or add the service minio, and run `millrace cluster setup`.',
    );
  }
  if (!cluster.settings.s3) await ensureStarted(cluster, ['minio']);
}

/** The schema that shows an output directory's published tables. */
export function getGoldSchema({ schemaSuffix }: Hadoop): string {
  return `gold${schemaSuffix}`;
}
