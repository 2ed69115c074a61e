import { execFileSync, spawnSync } from 'node:child_process';
import { getErrorMessage, InputError, RunError } from '../../support/errors.ts';
import { type Account, type Cluster, isRoot } from '../home.ts';

const DEFAULT_SERVICE_ACCOUNT = 'millrace-cluster';

/** The ids of an existing account. `setting` names where `name` came from. */
export function getAccount(name: string, setting: string): Account {
  const account = findAccount(name);
  if (!account) throw new InputError(`${setting}: this machine has no account "${name}".`);
  return account;
}

/** The account that runs the services, or `undefined` if the owner does. The default one is created if it is missing. */
export function ensureServiceAccount(name: string | undefined): Account | undefined {
  if (!isRoot) {
    if (name) throw new InputError('cluster.serviceAccount applies only to a set-up by root.');
    return undefined;
  }
  const account = name
    ? getAccount(name, 'cluster.serviceAccount')
    : (findAccount(DEFAULT_SERVICE_ACCOUNT) ?? createServiceAccount());
  return account.uid === 0 ? undefined : account;
}

/** The account that runs PostgreSQL, which refuses to run as root, or `undefined` if the owner does. */
export function getUnprivilegedAccount(cluster: Cluster): Account | undefined {
  return cluster.serviceAccount ?? (isRoot ? getAccount('nobody', 'postgres') : undefined);
}

/** Whether `account`, by default the current one, can run the program or enter the directory at `path`. */
export function canExecute(account: Account | undefined, path: string): boolean {
  return spawnSync('/bin/sh', ['-c', 'test -x "$0"', path], { ...account, cwd: '/', env: {} }).status === 0;
}

/** Whether YARN's containers can run this process's Node where it is. They cannot if it is in root's home directory. */
export function canRunNode({ serviceAccount }: Cluster): boolean {
  return !serviceAccount || canExecute(serviceAccount, process.execPath);
}

function findAccount(name: string): Account | undefined {
  const [uid, gid] = ['-u', '-g'].map((flag) => spawnSync('id', [flag, '--', name], { encoding: 'utf8' }));
  return uid.status === 0 ? { uid: Number(uid.stdout), gid: Number(gid.stdout) } : undefined;
}

function createServiceAccount(): Account {
  const options = ['--system', '--user-group', '--no-create-home', '--home-dir=/nonexistent', '--shell=/bin/false'];
  try {
    execFileSync('useradd', [...options, DEFAULT_SERVICE_ACCOUNT], {
      env: { PATH: '/usr/sbin:/sbin:/usr/bin:/bin' },
      stdio: 'pipe',
    });
  } catch (error) {
    // The set-up of another home may have just created it.
    const account = findAccount(DEFAULT_SERVICE_ACCOUNT);
    if (account) return account;
    throw new RunError(
      `Could not create the account ${DEFAULT_SERVICE_ACCOUNT} for the services: ${getErrorMessage(error).trim()}\n` +
        'Name an existing one with --service-account NAME (cluster.serviceAccount), or accept running as root with ' +
        '--service-account root.',
    );
  }
  return getAccount(DEFAULT_SERVICE_ACCOUNT, 'useradd');
}
