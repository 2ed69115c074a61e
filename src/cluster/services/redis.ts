import { hash } from 'node:crypto';
import { getHomePath } from '../home.ts';
import { getSecret } from '../secrets.ts';
import type { Service } from '../service.ts';
import { defineCondaPackage } from '../software/machine.ts';
import { probePort } from './probes.ts';

/** Superset's cache and sessions. It keeps nothing on disk. */
export const redis: Service = {
  name: 'redis',
  needs: [],
  software: [defineCondaPackage('redis-server', '8')],
  templates: ['redis'],
  ports: { redis: 6380 },
  daemon: {
    command: (cluster) => ({
      file: getHomePath(cluster, 'software/redis-server/bin/redis-server'),
      args: [
        getHomePath(cluster, 'conf/redis/redis.conf'),
        // Anyone can read a command line, so it holds the password's hash.
        ...['--user', 'default', 'on', `#${hash('sha256', getSecret(cluster, 'redis'))}`, '~*', '+@all', '-@admin'],
      ],
    }),
    check: (cluster) => probePort(cluster, 'redis'),
    address: (cluster) => `redis://127.0.0.1:${cluster.ports.redis}`,
  },
};
