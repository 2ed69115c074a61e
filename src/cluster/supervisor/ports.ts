import { once } from 'node:events';
import { createServer } from 'node:net';
import { getErrorCode, RunError } from '../../support/errors.ts';
import type { Cluster } from '../home.ts';
import type { Service } from '../service.ts';

/** Throws if any port of these stopped services is in use, and names each such port. */
export async function assertPortsFree(cluster: Cluster, services: Service[]): Promise<void> {
  const busyPortNames: string[] = [];
  for (const name of services.flatMap((service) => Object.keys(service.ports))) {
    if (await isPortInUse(cluster.ports[name])) busyPortNames.push(name);
  }
  if (busyPortNames.length === 0) return;
  const list = busyPortNames.map((name) => `${cluster.ports[name]} (${name})`).join(', ');
  throw new RunError(
    `Another program holds port ${list}. Stop it, move that port with \`millrace cluster setup --port ${busyPortNames[0]}=NUMBER\`, ` +
      'or move them all with --port-offset.',
  );
}

async function isPortInUse(port: number): Promise<boolean> {
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
    await once(server.close(), 'close');
    return false;
  } catch (error) {
    if (getErrorCode(error) === 'EADDRINUSE') return true;
    throw error;
  }
}
