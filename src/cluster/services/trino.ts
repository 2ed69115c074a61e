import { RunError } from '../../support/errors.ts';
import { type Cluster, getHomePath } from '../home.ts';
import type { Service } from '../service.ts';
import { accountGuard } from '../software/account-guard.ts';
import { java25, trinoServer } from '../software/trino.ts';
import { getAddresses, getMinioEnv } from '../tools.ts';
import { getJson } from './probes.ts';

/** SQL over the warehouse and the lake, with the catalogs `hive` and `iceberg`. */
export const trino: Service = {
  name: 'trino',
  needs: ['metastore'],
  software: [java25, trinoServer, accountGuard],
  templates: ['trino'],
  ports: { trino: 8080 },
  daemon: {
    command: (cluster) => ({
      file: getHomePath(cluster, 'software/java25/bin/java'),
      args: [
        `@${getHomePath(cluster, 'conf/trino/jvm.options')}`,
        ...['-cp', getHomePath(cluster, 'software/trino/lib/*'), 'io.trino.server.TrinoServer'],
      ],
      env: getS3Env(cluster),
    }),
    async check(cluster) {
      const { starting } = await getJson<{ starting: boolean }>(cluster, 'trino', '/v1/info');
      if (starting) throw new RunError('it is still starting');
    },
    address: (cluster) => getAddresses(cluster).trino,
  },
};

/** The credentials for a lake in S3. Without the file, the AWS SDK uses the machine's role. */
function getS3Env(cluster: Cluster): Record<string, string> {
  if (cluster.settings.s3) return { AWS_SHARED_CREDENTIALS_FILE: getHomePath(cluster, 'overrides/aws-credentials') };
  return cluster.services.includes('minio') ? getMinioEnv(cluster) : {};
}
