import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { connect, type Socket } from 'node:net';
import { RunError } from '../../support/errors.ts';
import { type Cluster, getHttpAddress } from '../home.ts';

const TIMEOUT_MS = 10_000;

/** The body of a successful GET on one of the cluster's ports. */
export async function getText(cluster: Cluster, port: string, path: string): Promise<string> {
  const url = getHttpAddress(cluster, port) + path;
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw new RunError(`no response from ${url}`);
  });
  const text = await response.text();
  if (!response.ok) throw new RunError(`${url} returned HTTP ${response.status}`);
  return text;
}

/** The parsed JSON body of a successful GET on one of the cluster's ports. */
export async function getJson<Body>(cluster: Cluster, port: string, path: string): Promise<Body> {
  return JSON.parse(await getText(cluster, port, path));
}

/** Throws unless `port` accepts a connection, which shows readiness for a server that opens its port last. */
export function probePort(cluster: Cluster, port: string): Promise<void> {
  return waitForConnection(connect(cluster.ports[port], '127.0.0.1'));
}

/** Throws unless the Unix socket `name` in the home accepts a connection. */
export async function probeSocket(cluster: Cluster, name: string): Promise<void> {
  // The home's own path may exceed the 107 bytes of a socket address.
  await using home = await open(cluster.home);
  await waitForConnection(connect(`/proc/self/fd/${home.fd}/${name}`));
}

async function waitForConnection(socket: Socket): Promise<void> {
  await once(socket, 'connect', { signal: AbortSignal.timeout(TIMEOUT_MS) }).finally(() => socket.destroy());
}
