// The managed cluster's interface to the rest of Millrace. It imports no heavy module.
import type { Cluster } from './home.ts';
import type { Logger } from './service.ts';

export { canRunNode } from './access/accounts.ts';
export { type Cluster, findCluster, getMillraceHome } from './home.ts';
export {
  getAddresses,
  getClusterEnv,
  getJdbcClient,
  getMinioEnv,
  getSparkClassArchive,
  getToolPaths,
} from './tools.ts';

/** Whether a service, such as `nodemanager`, `hiveserver2`, `spark`, `trino` or `dbt`, is set up. */
export function hasService(cluster: Cluster | undefined, name: string): cluster is Cluster {
  return cluster?.services.includes(name) ?? false;
}

/** Starts the named services or groups (`hadoop`, `hive`) and their dependencies, and waits until all are healthy. */
export async function ensureStarted(cluster: Cluster, names: string[], log: Logger = console.error): Promise<void> {
  const { startServices } = await import('./supervisor/start.ts');
  await startServices(cluster, names, log);
}
