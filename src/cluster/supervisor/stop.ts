import { awaitAll } from '../await-all.ts';
import { addDependencies, getInstalledServices, SERVICES } from '../catalog.ts';
import type { Cluster } from '../home.ts';
import type { Logger, Service } from '../service.ts';
import { lockHome } from './home-lock.ts';
import { getProcessState, removeProcessRecord, terminateProcesses } from './processes.ts';

/** Stops the named services, or all. It waits until their processes have exited. */
export async function stopServices(cluster: Cluster, names: string[], log: Logger): Promise<void> {
  const services = names.length > 0 ? getInstalledServices(cluster, names) : SERVICES;
  using _lock = await lockHome(cluster.home, log);
  await stopInOrder(cluster, services, log);
}

/** Stops each service after its dependents. The caller holds the home's lock. */
export async function stopInOrder(cluster: Cluster, services: Service[], log: Logger): Promise<void> {
  const stopped = new Map<Service, Promise<void>>();
  async function stopService(service: Service): Promise<void> {
    const { name, daemon } = service;
    const dependents = services.filter((other) => addDependencies([other]).includes(service));
    await Promise.allSettled(dependents.map((dependent) => stopped.get(dependent)));
    const wasRunning = getProcessState(cluster, name).state === 'running';
    await terminateProcesses(cluster, name, daemon?.stopSignal);
    removeProcessRecord(cluster, name);
    if (wasRunning) log(`Stopped ${name}.`);
  }
  for (const service of services.toReversed()) stopped.set(service, stopService(service));
  await awaitAll(stopped.values());
}
