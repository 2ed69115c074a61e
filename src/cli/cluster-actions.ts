// The handlers of the `cluster` commands. They are separate from the parsing so that other commands never load them.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { findAccessWarning } from '../cluster/access/connections.ts';
import { getInstalledServices } from '../cluster/catalog.ts';
import { clusterConfig } from '../cluster/config.ts';
import { type Cluster, findCluster, getClusterEnv, getMillraceHome, getMinioEnv } from '../cluster/index.ts';
import { setUpCluster } from '../cluster/setup.ts';
import { getClusterStatus } from '../cluster/status.ts';
import { isHealthy } from '../cluster/supervisor/health.ts';
import { getLogFile } from '../cluster/supervisor/logs.ts';
import { startServices } from '../cluster/supervisor/start.ts';
import { stopServices } from '../cluster/supervisor/stop.ts';
import { superviseCluster } from '../cluster/supervisor/supervise.ts';
import { writeSystemdUnit } from '../cluster/supervisor/systemd.ts';
import { showInDashboards } from '../pipeline/dashboards.ts';
import { applyNightly } from '../pipeline/nightly/apply.ts';
import { EXIT, InputError, RunError } from '../support/errors.ts';
import { loadConfig } from './config.ts';
import { withSession } from './session.ts';

const log = console.error;

interface SetupFlags {
  config?: string;
  services: string[];
  port: string[];
  portOffset?: number;
  memory?: number;
  trustedAccounts?: string;
  serviceAccount?: string;
}

/** `cluster setup`: flags override the config file. */
export async function runSetup(flags: SetupFlags): Promise<void> {
  const { config, services, port, portOffset, memory, trustedAccounts, serviceAccount } = flags;
  const { cluster: configured } = await loadConfig(config);
  const moved = port.map((flag) => flag.split('=')).map(([name, number]) => [name, Number(number)]);
  const parsed = v.safeParse(clusterConfig, {
    services: configured.services,
    ports: { ...configured.ports, ...Object.fromEntries(moved) },
    portOffset: portOffset ?? configured.portOffset,
    memoryGiB: memory ?? configured.memoryGiB,
    trustedAccounts: trustedAccounts?.split(',').filter(Boolean) ?? configured.trustedAccounts,
    serviceAccount: serviceAccount ?? configured.serviceAccount,
  });
  if (!parsed.success) throw new InputError(`${v.getDotPath(parsed.issues[0])}: ${parsed.issues[0].message}`);
  const home = getMillraceHome();
  log(`Setting up the cluster in ${home}`);
  const cluster = await setUpCluster({ home, settings: parsed.output, add: services }, log);
  if (cluster.services.includes('scheduler')) await applyNightly(home, await loadConfig(config), config, log);
  if (cluster.services.includes('superset')) {
    await withSession({ config, engine: 'hadoop' }, (session) => showInDashboards(session, cluster));
  }
  await printStatus([]);
  for (const name of ['superset', 'airflow'].filter((name) => cluster.services.includes(name))) {
    log(`Log in to ${name} as admin. To see the password: millrace password ${name}`);
  }
}

/** `cluster start` */
export async function runStart(names: string[]): Promise<void> {
  await startServices(requireCluster(), names, log);
}

/** `cluster stop` */
export async function runStop(names: string[]): Promise<void> {
  const cluster = findCluster();
  if (cluster) await stopServices(cluster, names, log);
  else log(`No cluster is set up in ${getMillraceHome()}.`);
}

/** `cluster status` */
export async function printStatus(names: string[], json = false): Promise<void> {
  const cluster = requireCluster();
  const warning = findAccessWarning(cluster);
  if (warning) log(warning);
  const services = await getClusterStatus(cluster, names);
  const lines = services.map(({ name, state, address = '', remark = '' }) =>
    `${name.padEnd(16)} ${state.padEnd(10)} ${address}  ${remark}`.trimEnd(),
  );
  console.log(json ? JSON.stringify(services, null, 2) : lines.join('\n'));
  if (!services.every(isHealthy)) process.exitCode = EXIT.couldNotRun;
}

/** `cluster logs` */
export function printLogs(names: string[], lines: number, follow = false): void {
  if (!Number.isInteger(lines) || lines < 0) throw new InputError('--lines takes an integer.');
  const cluster = requireCluster();
  const files = getInstalledServices(cluster, names)
    .map(({ name }) => getLogFile(cluster, name))
    .filter((file) => existsSync(file));
  if (files.length === 0) log('Nothing has been logged.');
  else spawnSync('tail', ['-n', String(lines), ...(follow ? ['-F'] : []), ...files], { stdio: 'inherit' });
}

/** `cluster env`. Double quotes let the shell expand `$PATH`; set-up keeps every other value plain. */
export function printEnvironment(minio = false): void {
  const cluster = requireCluster();
  if (minio) getInstalledServices(cluster, ['minio']);
  const variables = { ...getClusterEnv(cluster, '$PATH'), ...(minio ? getMinioEnv(cluster) : {}) };
  for (const [name, value] of Object.entries(variables)) console.log(`export ${name}="${value}"`);
}

/** `cluster supervise` */
export async function superviseUntilSignal(): Promise<void> {
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopping.abort());
  await superviseCluster(requireCluster(), stopping.signal, log);
  // A preceding `setup` may have set the exit code for an unhealthy service, but a requested stop is a success.
  process.exitCode = 0;
}

/** `cluster systemd` */
export function installSystemdUnit(): void {
  console.log(writeSystemdUnit(requireCluster()));
  log('Turn it on with: systemctl --user daemon-reload && systemctl --user enable --now millrace');
  log('To keep it running while you are logged out: loginctl enable-linger');
}

/** The cluster of MILLRACE_HOME, or an error that says how to get one. */
export function requireCluster(): Cluster {
  const cluster = findCluster();
  if (!cluster) throw new RunError(`No cluster is set up in ${getMillraceHome()}. Run: millrace cluster setup`);
  return cluster;
}
