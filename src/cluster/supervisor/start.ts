import { setTimeout } from 'node:timers/promises';
import { RunError } from '../../support/errors.ts';
import { findAccessWarning } from '../access/connections.ts';
import { awaitAll } from '../await-all.ts';
import { addDependencies, getInstalledServices } from '../catalog.ts';
import type { Cluster } from '../home.ts';
import type { Logger, Service } from '../service.ts';
import { getHealth, isHealthy } from './health.ts';
import { lockHome } from './home-lock.ts';
import { describeLog, rotateLogs } from './logs.ts';
import { assertPortsFree } from './ports.ts';
import { getProcessState, launchProcess, terminateProcesses } from './processes.ts';

const START_TIMEOUT_MS = 5 * 60_000;

/** The services that `start` and `status` select by `names`. A spare service is selected only by its own name. */
export function getExpectedServices(cluster: Cluster, names: string[]): Service[] {
  return getInstalledServices(cluster, names).filter(
    ({ name, presence }) => presence !== 'spare' || names.includes(name),
  );
}

/** Starts the named services, or all, with their dependencies, and waits until each is healthy. */
export async function startServices(cluster: Cluster, names: string[], log: Logger): Promise<void> {
  const services = addDependencies(getExpectedServices(cluster, names)).filter(({ name }) =>
    cluster.services.includes(name),
  );
  rotateLogs(cluster);
  const health = await Promise.all(services.map((service) => getHealth(cluster, service)));
  if (health.every(isHealthy)) return;
  const warning = findAccessWarning(cluster);
  if (warning) log(warning);
  using _lock = await lockHome(cluster.home, log);
  await startInOrder(cluster, services, log);
}

/** Starts each service as soon as its dependencies are healthy. The caller holds the home's lock. */
export async function startInOrder(cluster: Cluster, services: Service[], log: Logger): Promise<void> {
  const stoppedServices = services.filter(
    ({ name, daemon }) => daemon && getProcessState(cluster, name).state !== 'running',
  );
  await Promise.all(stoppedServices.map(({ name }) => terminateProcesses(cluster, name)));
  await assertPortsFree(cluster, stoppedServices);
  if (stoppedServices.length > 0) log(`Starting ${stoppedServices.map(({ name }) => name).join(', ')}…`);

  const started = new Map<string, Promise<void>>();
  async function startService(service: Service): Promise<void> {
    const { name, needs, daemon } = service;
    await Promise.all(needs.map((dependency) => started.get(dependency)));
    if (!daemon || !stoppedServices.includes(service)) return waitUntilHealthy(cluster, service);
    await daemon.prepare?.(cluster);
    await launchProcess(cluster, name, daemon.command(cluster));
    await waitUntilHealthy(cluster, service);
    log(`${name} is up at ${daemon.address(cluster)}`);
  }
  for (const service of services) started.set(service.name, startService(service));
  await awaitAll(started.values());
}

async function waitUntilHealthy(cluster: Cluster, service: Service): Promise<void> {
  const { name } = service;
  const deadline = Date.now() + START_TIMEOUT_MS;
  for (let health = await getHealth(cluster, service); !isHealthy(health); health = await getHealth(cluster, service)) {
    if (health.state !== 'unhealthy')
      throw new RunError(`${name} exited during startup. ${describeLog(cluster, name)}`);
    if (Date.now() > deadline) {
      throw new RunError(
        `${name} is running, but was not ready after ${START_TIMEOUT_MS / 1000} s: ${health.remark}. ${describeLog(cluster, name)}`,
      );
    }
    await setTimeout(250);
  }
}
