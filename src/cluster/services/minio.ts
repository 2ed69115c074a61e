import { getHomePath } from '../home.ts';
import type { Service } from '../service.ts';
import { defineCondaPackage } from '../software/machine.ts';
import { getAddresses, getMinioEnv } from '../tools.ts';
import { getText } from './probes.ts';

/** Object storage for `s3://` paths. */
export const minio: Service = {
  name: 'minio',
  presence: 'optional',
  needs: [],
  software: [defineCondaPackage('minio-server', '2025.01.20.14.49.07')],
  templates: [],
  ports: { minio: 9000 },
  daemon: {
    command(cluster) {
      const { AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY } = getMinioEnv(cluster);
      return {
        file: getHomePath(cluster, 'software/minio-server/bin/minio'),
        args: ['server', '--quiet', `--address=127.0.0.1:${cluster.ports.minio}`, getHomePath(cluster, 'data/minio')],
        env: {
          MINIO_ROOT_USER: AWS_ACCESS_KEY_ID,
          MINIO_ROOT_PASSWORD: AWS_SECRET_ACCESS_KEY,
          MINIO_BROWSER: 'off',
          MINIO_UPDATE: 'off',
        },
      };
    },
    async check(cluster) {
      await getText(cluster, 'minio', '/minio/health/cluster');
    },
    address: (cluster) => getAddresses(cluster).minio,
  },
};
