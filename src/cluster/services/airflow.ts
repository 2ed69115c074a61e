import { hash } from 'node:crypto';
import { existsSync, lchownSync, readFileSync } from 'node:fs';
import { writeFileAtomicallySync } from '../../storage/atomic-file.ts';
import { RunError } from '../../support/errors.ts';
import { getPackagePath } from '../../support/package-root.ts';
import { type Cluster, getHomePath, getHttpAddress, ROOT_ACCOUNT } from '../home.ts';
import { getSecret } from '../secrets.ts';
import type { Command, Service } from '../service.ts';
import { getSoftwareFingerprint } from '../software/installer.ts';
import { definePackageCopy } from '../software/package-copy.ts';
import { definePythonEnvironment } from '../software/python.ts';
import { runStep } from '../supervisor/commands.ts';
import { ensureDatabase, getDatabasePassword } from './postgres.ts';
import { getJson, probeSocket } from './probes.ts';

type Component = 'metadatabase' | 'scheduler' | 'dag_processor';

const RUNNER_SOCKET = 'task-runner.sock';
const USERS_FILE = 'data/airflow-users.json';
const software = definePythonEnvironment('airflow', '3.4.1', '3.14');
/** For a `serviceAccount`, which may be unable to read the package's directory. */
const dags = definePackageCopy('dags', 'airflow/dags', '{.airflowignore,**/*.py}');
const airflowDefaults = { group: 'airflow', software: [software, dags], templates: ['airflow'] };

/** Airflow's web pages and its API, to which running tasks also report. */
export const airflow: Service = {
  ...airflowDefaults,
  name: 'airflow',
  needs: ['postgres'],
  ports: { airflow: 8085 },
  daemon: {
    async prepare(cluster) {
      // Otherwise Airflow would generate a password and print it in its log.
      const users = JSON.stringify({ admin: getSecret(cluster, 'airflow-admin') });
      const usersFile = getHomePath(cluster, USERS_FILE);
      writeFileAtomicallySync(usersFile, users, 0o600);
      if (cluster.serviceAccount) lchownSync(usersFile, cluster.serviceAccount.uid, cluster.serviceAccount.gid);
      await ensureDatabase(cluster, 'airflow');
      await ensureMigrated(cluster);
    },
    command: (cluster) => createAirflowCommand(cluster, ['api-server']),
    check: (cluster) => assertHealthy(cluster, 'metadatabase'),
    address: (cluster) => getHttpAddress(cluster, 'airflow'),
  },
};

/** Runs the DAG's commands for an Airflow that has a `serviceAccount`, since they read and write the owner's files. */
export const taskRunner: Service = {
  ...airflowDefaults,
  name: 'task-runner',
  presence: 'privileged',
  needs: [],
  ports: {},
  daemon: {
    command: (cluster) => ({
      file: getHomePath(cluster, 'software/airflow/bin/python'),
      args: ['-B', '-s', '-m', 'millrace_nightly.runner'],
      env: { PYTHONPATH: getPackagePath('airflow/dags') },
      account: ROOT_ACCOUNT,
    }),
    check: (cluster) => probeSocket(cluster, RUNNER_SOCKET),
    address: (cluster) => getHomePath(cluster, RUNNER_SOCKET),
  },
};

/** Starts the scheduled run and its tasks. Its log server would listen on every interface, and the API reads the files. */
export const scheduler: Service = defineComponent('scheduler', 'scheduler', ['--skip-serve-logs']);

/** Reads `airflow/dags/`, and with it the schedule. */
export const dagProcessor: Service = defineComponent('dag-processor', 'dag_processor', []);

function defineComponent(name: string, component: Component, options: string[]): Service {
  return {
    ...airflowDefaults,
    name,
    needs: ['airflow', 'task-runner'],
    ports: {},
    daemon: {
      command: (cluster) => createAirflowCommand(cluster, [name, ...options]),
      check: (cluster) => assertHealthy(cluster, component),
      address: (cluster) => `${getHttpAddress(cluster, 'airflow')}/dags/nightly`,
    },
  };
}

/** Even a no-op migration takes seconds, so a marker file in the database's directory records the migrated version. */
async function ensureMigrated(cluster: Cluster): Promise<void> {
  const markerFile = getHomePath(cluster, 'data/postgres/airflow.migrated');
  const version = getSoftwareFingerprint(software);
  if (existsSync(markerFile) && readFileSync(markerFile, 'utf8') === version) return;
  await runStep(cluster, 'airflow', createAirflowCommand(cluster, ['db', 'migrate']));
  writeFileAtomicallySync(markerFile, version);
}

async function assertHealthy(cluster: Cluster, component: Component): Promise<void> {
  const health = await getJson<Record<Component, { status: string | null }>>(
    cluster,
    'airflow',
    '/api/v2/monitor/health',
  );
  if (health[component].status !== 'healthy')
    throw new RunError(`Airflow reports that its ${component} is not healthy`);
}

function createAirflowCommand(cluster: Cluster, args: string[]): Command {
  const bin = getHomePath(cluster, 'software/airflow/bin');
  const database = `airflow:${getDatabasePassword(cluster, 'airflow')}@127.0.0.1:${cluster.ports.postgres}/airflow`;
  return {
    file: `${bin}/airflow`,
    args,
    env: {
      PATH: `${bin}:/usr/bin:/bin`,
      // Setting a process's title would otherwise overwrite the environment, by which the supervisor identifies its processes.
      SPT_NOENV: '1',
      AIRFLOW_HOME: getHomePath(cluster, 'data/airflow'),
      AIRFLOW_CONFIG: getHomePath(cluster, 'conf/airflow/airflow.cfg'),
      AIRFLOW__CORE__DAGS_FOLDER: cluster.serviceAccount
        ? getHomePath(cluster, 'software/dags')
        : getPackagePath('airflow/dags'),
      ...(cluster.serviceAccount && { MILLRACE_TASK_RUNNER: '1' }),
      AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE: getHomePath(cluster, USERS_FILE),
      AIRFLOW__CORE__FERNET_KEY: `${hash('sha256', getSecret(cluster, 'airflow-fernet'), 'base64url')}=`,
      AIRFLOW__API__SECRET_KEY: getSecret(cluster, 'airflow-session'),
      AIRFLOW__API_AUTH__JWT_SECRET: hash('sha512', getSecret(cluster, 'airflow-token')),
      AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: `postgresql+psycopg://${database}`,
    },
  };
}
