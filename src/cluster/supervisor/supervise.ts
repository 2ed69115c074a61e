import { setTimeout } from 'node:timers/promises';
import { getErrorMessage } from '../../support/errors.ts';
import { getInstalledServices } from '../catalog.ts';
import { type Cluster, findCluster } from '../home.ts';
import type { Logger, Service } from '../service.ts';
import { lockHome } from './home-lock.ts';
import { rotateLogs } from './logs.ts';
import { getProcessState } from './processes.ts';
import { startInOrder, startServices } from './start.ts';
import { stopServices } from './stop.ts';

const POLL_MS = 2000;
const MAX_BACKOFF_MS = 5 * 60_000;

/** Starts the cluster, restarts what crashes and rotates the logs until `signal` aborts; then stops the cluster. */
export async function superviseCluster(initialCluster: Cluster, signal: AbortSignal, log: Logger): Promise<void> {
  await startServices(initialCluster, [], log);
  log('Watching the services.');
  let delayMs = POLL_MS;
  while (await setTimeout(delayMs, true, { signal }).catch(() => false)) {
    try {
      // A setup may have changed the cluster since the last poll.
      const cluster = findCluster(initialCluster.home) ?? initialCluster;
      rotateLogs(cluster);
      await restartCrashed(cluster, log);
      delayMs = POLL_MS;
    } catch (error) {
      log(getErrorMessage(error));
      delayMs = Math.min(delayMs * 2, MAX_BACKOFF_MS);
    }
  }
  await stopServices(initialCluster, [], log);
}

/** A service that was stopped on purpose stays stopped. */
async function restartCrashed(cluster: Cluster, log: Logger): Promise<void> {
  const findCrashed = (): Service[] =>
    getInstalledServices(cluster).filter(({ name }) => getProcessState(cluster, name).state === 'crashed');
  if (findCrashed().length === 0) return;
  using _lock = await lockHome(cluster.home, log);
  const crashed = findCrashed();
  for (const { name } of crashed) log(`${name} has crashed.`);
  await startInOrder(cluster, crashed, log);
}
