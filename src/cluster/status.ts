import { getInstalledServices } from './catalog.ts';
import type { Cluster } from './home.ts';
import { getHealth, type Health } from './supervisor/health.ts';
import { getExpectedServices } from './supervisor/start.ts';

/** One line of `cluster status`. */
export interface ServiceStatus extends Health {
  name: string;
  address?: string;
}

/** The health and address of the named services, or of all. A spare that is stopped is left out. */
export async function getClusterStatus(cluster: Cluster, names: string[] = []): Promise<ServiceStatus[]> {
  const expected = getExpectedServices(cluster, names).map(({ name }) => name);
  const statuses = await Promise.all(
    getInstalledServices(cluster, names).map(async (service) => ({
      name: service.name,
      ...(await getHealth(cluster, service)),
      address: service.daemon?.address(cluster),
    })),
  );
  return statuses.filter(({ name, state }) => expected.includes(name) || state !== 'stopped');
}
