import { availableParallelism, hostname, totalmem } from 'node:os';
import { InputError } from '../support/errors.ts';
import { listAllowedUids } from './access/connections.ts';
import { addDependencies, resolveServices, SERVICES } from './catalog.ts';
import type { ClusterConfig } from './config.ts';
import type { Account, Cluster, Memory } from './home.ts';

const MIB = 2 ** 20;

/** Computes the services, ports and memory sizes for `settings` on this machine. */
export function planCluster(home: string, settings: ClusterConfig, serviceAccount?: Account): Cluster {
  const cores = availableParallelism();
  const machineMiB = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) / MIB;
  return {
    home,
    settings,
    services: addDependencies(resolveServices(settings.services ?? ['all']))
      .filter(({ presence }) => presence !== 'privileged' || serviceAccount)
      .map(({ name }) => name),
    ports: choosePorts(settings),
    memory: allocateMemory(settings.memoryGiB ? settings.memoryGiB * 1024 : machineMiB, cores),
    cores,
    hostname: hostname(),
    serviceAccount,
    allowedUids: listAllowedUids(settings.trustedAccounts ?? [], serviceAccount),
  };
}

function choosePorts({ portOffset = 0, ports: overrides = {} }: ClusterConfig): Record<string, number> {
  const defaults = SERVICES.flatMap((service) => Object.entries(service.ports));
  const ports = Object.fromEntries(defaults.map(([name, port]) => [name, overrides[name] ?? port + portOffset]));
  for (const [name, port] of Object.entries(overrides)) {
    if (!Object.hasOwn(ports, name)) {
      throw new InputError(`There is no port "${name}". Choose from: ${Object.keys(ports).join(', ')}.`);
    }
    const conflictingName = Object.keys(ports).find((other) => other !== name && ports[other] === port);
    if (conflictingName) throw new InputError(`The ports ${name} and ${conflictingName} would both be ${port}.`);
  }
  return ports;
}

/** Half goes to containers, a sixth to Trino, and the rest is left for the daemons and the system. */
function allocateMemory(totalMiB: number, cores: number): Memory {
  const clampSize = (requested: number, min: number, max: number): number =>
    Math.min(max, Math.max(min, Math.floor(requested / 256) * 256));
  const yarn = clampSize(totalMiB / 2, 4096, 1024 * 1024);
  // Two shares stay free for the application masters of jobs that run side by side.
  return { yarn, task: clampSize(yarn / (cores + 2), 1024, 4096), trino: clampSize(totalMiB / 6, 1536, 32_768) };
}
