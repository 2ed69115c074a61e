import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { writeFileAtomicallySync } from '../storage/atomic-file.ts';
import { InputError } from '../support/errors.ts';
import { ensureServiceAccount } from './access/accounts.ts';
import { assertSocketOwnersVisible } from './access/connections.ts';
import { applyHomePermissions, assertHomeReachable } from './access/permissions.ts';
import { getInstalledServices, SERVICES } from './catalog.ts';
import type { ClusterConfig } from './config.ts';
import { type Cluster, findCluster, getHomePath, saveCluster } from './home.ts';
import { planCluster } from './plan.ts';
import { prepareHome } from './prepare-home.ts';
import type { Logger, Service } from './service.ts';
import { getShellSafePath } from './shell-safe-path.ts';
import { getSoftwareFingerprint, installSoftware } from './software/installer.ts';
import { lockHome } from './supervisor/home-lock.ts';
import { assertPortsFree } from './supervisor/ports.ts';
import { getProcessState } from './supervisor/processes.ts';
import { getExpectedServices, startInOrder } from './supervisor/start.ts';
import { stopInOrder } from './supervisor/stop.ts';
import { renderTemplates, writeTemplates } from './templates.ts';

/** The arguments of `cluster setup`. */
export interface SetupRequest {
  home: string;
  /** These override the settings of the previous setup. */
  settings: ClusterConfig;
  /** Services to install in addition to those in the settings. */
  add: string[];
  /** Installs and configures only. */
  skipsStart?: boolean;
}

/** Installs, configures and starts a cluster. It is idempotent, and restarts only the services that changed. */
export async function setUpCluster(request: SetupRequest, log: Logger): Promise<Cluster> {
  const { home } = request;
  prepareHome(home);
  using _lock = await lockHome(home, log);
  const previous = findCluster(home);
  const settings = mergeSettings(previous, request);
  const cluster = planCluster(getShellSafePath(home), settings, ensureServiceAccount(settings.serviceAccount));
  if (cluster.allowedUids) await assertSocketOwnersVisible();
  await assertHomeReachable(cluster);
  if (previous) assertHdfsPortUnchanged(previous, cluster);
  const services = getInstalledServices(cluster);

  const isRunning = ({ name }: Service): boolean => getProcessState(cluster, name).state === 'running';
  const isCurrent = (service: Service): boolean =>
    services.includes(service) && readAppliedFingerprint(cluster, service) === getServiceFingerprint(cluster, service);
  await stopInOrder(
    cluster,
    SERVICES.filter((service) => !isRunning(service) || !isCurrent(service)),
    log,
  );
  const expectedServices = getExpectedServices(cluster, []);
  await assertPortsFree(
    cluster,
    expectedServices.filter((service) => !isRunning(service)),
  );

  applyHomePermissions(cluster, previous);
  await installSoftware(
    cluster,
    services.flatMap(({ software }) => software),
    log,
  );
  for (const service of services) {
    writeTemplates(cluster, service);
    writeFileAtomicallySync(getFingerprintPath(cluster, service), getServiceFingerprint(cluster, service));
  }
  saveCluster(cluster);
  if (request.skipsStart) return cluster;
  await startInOrder(cluster, expectedServices, log);
  for (const service of expectedServices) await service.warmUp?.(cluster, log);
  return cluster;
}

function mergeSettings(previous: Cluster | undefined, { settings, add }: SetupRequest): ClusterConfig {
  const previousSettings = previous?.settings ?? {};
  const baseServices = settings.services ?? previousSettings.services ?? (add.length > 0 ? [] : ['all']);
  return {
    services: [...new Set([...baseServices, ...add])],
    portOffset: settings.portOffset ?? previousSettings.portOffset,
    ports: { ...previousSettings.ports, ...settings.ports },
    memoryGiB: settings.memoryGiB ?? previousSettings.memoryGiB,
    trustedAccounts: settings.trustedAccounts ?? previousSettings.trustedAccounts,
    serviceAccount: settings.serviceAccount ?? previousSettings.serviceAccount,
    s3: settings.s3 ?? previousSettings.s3,
  };
}

/** The metastore and Iceberg record each table's location with the NameNode's port in it. */
function assertHdfsPortUnchanged(previous: Cluster, cluster: Cluster): void {
  const port = previous.ports.hdfs;
  if (port === cluster.ports.hdfs || !existsSync(getHomePath(cluster, 'data/postgres'))) return;
  throw new InputError(`The tables' locations hold port ${port}, so it cannot move. Add --port hdfs=${port}.`);
}

/** Changes whenever a running service would have to restart. */
function getServiceFingerprint(cluster: Cluster, service: Service): string {
  const settings = renderTemplates(cluster, service).filter(([path]) => !path.startsWith('bin/'));
  const parts = [service.software.map(getSoftwareFingerprint), settings, service.daemon?.command(cluster).args];
  return hash('sha256', JSON.stringify([parts, cluster.serviceAccount, cluster.allowedUids]));
}

function readAppliedFingerprint(cluster: Cluster, service: Service): string | undefined {
  const file = getFingerprintPath(cluster, service);
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

function getFingerprintPath(cluster: Cluster, { name }: Service): string {
  return getHomePath(cluster, 'run', `${name}.applied`);
}
