import { once } from 'node:events';
import { createServer } from 'node:net';
import { saveCluster } from '../../src/cluster/home.ts';
import { planCluster } from '../../src/cluster/plan.ts';
import { prepareHome } from '../../src/cluster/prepare-home.ts';
import { createDirectory } from '../support/cli.ts';

/** A cluster that is recorded as set up, with nothing installed. */
export function createEmptyCluster(settings = {}) {
  const cluster = planCluster(createDirectory(), settings);
  prepareHome(cluster.home);
  saveCluster(cluster);
  return cluster;
}

/** Listens on a free port until disposed. */
export async function occupyPort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(server, { port: server.address().port });
}

/** A port that is not in use. */
export async function findFreePort() {
  await using server = await occupyPort();
  return server.port;
}
