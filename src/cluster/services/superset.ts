import { type Cluster, getHomePath, getHttpAddress } from '../home.ts';
import { getSecret } from '../secrets.ts';
import type { Command, Logger, Service } from '../service.ts';
import { installSoftware } from '../software/installer.ts';
import { definePackageCopy } from '../software/package-copy.ts';
import { definePythonEnvironment } from '../software/python.ts';
import { runStep } from '../supervisor/commands.ts';
import { lockHome } from '../supervisor/home-lock.ts';
import { createPsqlCommand, ensureDatabase, getDatabasePassword } from './postgres.ts';
import { getText } from './probes.ts';

/** A copy of `superset/`, so that a changed file makes the next setup import it. */
const dashboards = definePackageCopy('dashboards', 'superset', '**/*.yaml');

/** The dashboards over the lake. */
export const superset: Service = {
  name: 'superset',
  needs: ['postgres', 'redis', 'trino'],
  software: [definePythonEnvironment('superset', '6.1.0', '3.12'), dashboards],
  templates: ['superset'],
  ports: { superset: 8090 },
  daemon: {
    async prepare(cluster) {
      await ensureDatabase(cluster, 'superset');
      await runPreparation(cluster, []);
    },
    command: (cluster) =>
      createPythonCommand(cluster, [
        ...['-m', 'gunicorn', `--bind=127.0.0.1:${cluster.ports.superset}`, '--no-control-socket'],
        ...['--threads=12', '--timeout=300', '--graceful-timeout=3', 'superset.app:create_app()'],
      ]),
    async check(cluster) {
      await getText(cluster, 'superset', '/health');
    },
    address: (cluster) => getHttpAddress(cluster, 'superset'),
  },
};

/** Imports this version's dashboards. Deleted assets are restored, and those that users created or edited are kept. */
export async function importDashboards(cluster: Cluster, log: Logger): Promise<void> {
  using _lock = await lockHome(cluster.home, log);
  await installSoftware(cluster, [dashboards], log);
  await runPreparation(cluster, ['--import']);
}

/** Makes the dashboards read this schema of the `iceberg` catalog. */
export function setDashboardSchema(cluster: Cluster, schema: string): Promise<void> {
  const args = [`--set=schema=${schema}`, '--file', getHomePath(cluster, 'conf/superset/point.sql')];
  return runStep(cluster, 'superset', createPsqlCommand(cluster, 'superset', args));
}

function runPreparation(cluster: Cluster, flags: string[]): Promise<void> {
  const { env, ...command } = createPythonCommand(cluster, ['-m', 'millrace_prepare', ...flags]);
  const admin = { SUPERSET_ADMIN_PASSWORD: getSecret(cluster, 'superset-admin') };
  return runStep(cluster, 'superset', { ...command, env: { ...env, ...admin } });
}

function createPythonCommand(cluster: Cluster, args: string[]): Command {
  return {
    file: getHomePath(cluster, 'software/superset/bin/python'),
    args,
    env: {
      PYTHONPATH: getHomePath(cluster, 'conf/superset'),
      SUPERSET_HOME: getHomePath(cluster, 'data/superset'),
      SUPERSET_SECRET_KEY: getSecret(cluster, 'superset-key'),
      DATABASE_PASSWORD: getDatabasePassword(cluster, 'superset'),
      REDIS_PASSWORD: getSecret(cluster, 'redis'),
    },
  };
}
