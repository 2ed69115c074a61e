import { existsSync } from 'node:fs';
import { chown, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { RunError } from '../../support/errors.ts';
import { canExecute, getUnprivilegedAccount } from '../access/accounts.ts';
import { type Cluster, getHomePath } from '../home.ts';
import { getSecret } from '../secrets.ts';
import type { Command, Service } from '../service.ts';
import { defineCondaPackage } from '../software/machine.ts';
import { runStep } from '../supervisor/commands.ts';
import { isRunning } from '../supervisor/processes.ts';

/** One server for every service that needs a database. */
export const postgres: Service = {
  name: 'postgres',
  needs: [],
  software: [defineCondaPackage('postgresql', '18')],
  templates: ['postgres'],
  ports: { postgres: 5433 },
  daemon: {
    async prepare(cluster) {
      await ensureInitialized(cluster);
      await removeStaleLock(cluster);
    },
    command: (cluster) => ({
      ...createPostgresCommand(cluster, 'postgres', [
        `--config-file=${getHomePath(cluster, 'conf/postgres/postgresql.conf')}`,
      ]),
      account: getUnprivilegedAccount(cluster),
    }),
    async check(cluster) {
      const { file, args } = createPostgresCommand(cluster, 'pg_isready', getConnectionArguments(cluster, 'postgres'));
      const { failed, stdout } = await execa(file, args, { reject: false });
      if (failed) throw new RunError(stdout);
    },
    address: (cluster) => `postgresql://127.0.0.1:${cluster.ports.postgres}`,
    // On SIGTERM it would wait for its clients to leave.
    stopSignal: 'SIGINT',
  },
};

/** Creates a database and a role named `service` if they are missing. The role's password is generated. */
export function ensureDatabase(cluster: Cluster, service: string): Promise<void> {
  const args = ['--file', getHomePath(cluster, 'conf/postgres/create-database.sql')];
  const env = { NEW_NAME: service, NEW_PASSWORD: getDatabasePassword(cluster, service) };
  return runStep(cluster, service, createPsqlCommand(cluster, 'postgres', args, env));
}

/** The generated password of a role. */
export function getDatabasePassword(cluster: Cluster, role: string): string {
  return getSecret(cluster, `${role}-database`);
}

/** The `psql` command that connects as `role` to the database of the same name. */
export function createPsqlCommand(
  cluster: Cluster,
  role: string,
  args: string[],
  env: Record<string, string> = {},
): Command {
  const options = ['--no-psqlrc', '--quiet', '--set=ON_ERROR_STOP=1', ...getConnectionArguments(cluster, role)];
  return {
    ...createPostgresCommand(cluster, 'psql', [...options, ...args]),
    env: { ...env, PGPASSWORD: getDatabasePassword(cluster, role) },
  };
}

/** Initialises a temporary directory and renames it, so that an interruption leaves no partial data directory. */
async function ensureInitialized(cluster: Cluster): Promise<void> {
  const directory = getHomePath(cluster, 'data/postgres');
  if (existsSync(directory)) return;
  const account = getUnprivilegedAccount(cluster);
  if (!canExecute(account, cluster.home)) {
    throw new RunError(
      `PostgreSQL will not run as root, and the user nobody cannot reach ${cluster.home}. ` +
        'Set MILLRACE_HOME to a directory whose parents anyone may enter, such as /var/lib/millrace.',
    );
  }
  const temporaryDirectory = `${directory}.new`;
  const [data, password] = [join(temporaryDirectory, 'data'), join(temporaryDirectory, 'password')];
  await rm(temporaryDirectory, { recursive: true, force: true });
  await mkdir(temporaryDirectory, { mode: 0o700 });
  await writeFile(password, getDatabasePassword(cluster, 'postgres'), { mode: 0o600 });
  const { uid = -1, gid = -1 } = account ?? {};
  for (const path of [password, temporaryDirectory]) await chown(path, uid, gid);
  const options = ['--username=postgres', `--pwfile=${password}`, '--auth=scram-sha-256', '--encoding=UTF8', data];
  await runStep(cluster, 'postgres', { ...createPostgresCommand(cluster, 'initdb', options), account });
  await rename(data, directory);
  await rm(temporaryDirectory, { recursive: true });
}

/** PostgreSQL treats a zombie server process as running, and in a container nothing may ever reap it. */
async function removeStaleLock(cluster: Cluster): Promise<void> {
  const lock = getHomePath(cluster, 'data/postgres/postmaster.pid');
  if (existsSync(lock) && !isRunning(Number.parseInt(await readFile(lock, 'utf8'), 10))) await rm(lock);
}

function createPostgresCommand(cluster: Cluster, name: string, args: string[]): Command {
  return { file: getHomePath(cluster, 'software/postgresql/bin', name), args };
}

function getConnectionArguments(cluster: Cluster, role: string): string[] {
  return ['--host=127.0.0.1', `--port=${cluster.ports.postgres}`, `--username=${role}`, `--dbname=${role}`];
}
