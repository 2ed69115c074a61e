import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync, lstatSync, mkdirSync, statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import { RunError } from '../../support/errors.ts';
import { type Account, type Cluster, getHomePath, ROOT_ACCOUNT } from '../home.ts';
import { canExecute, getUnprivilegedAccount } from './accounts.ts';

/** The directories that services write to. They can change nothing else in the home. */
const SERVICE_DIRECTORIES = [
  'data/airflow',
  'data/hdfs',
  'data/home',
  'data/minio',
  'data/spark',
  'data/superset',
  'data/tmp',
  'data/yarn',
  'logs/containers',
];

/** Throws if the home is in a directory that the services' account cannot enter. */
export async function assertHomeReachable(cluster: Cluster): Promise<void> {
  const parent = dirname(await realpath(cluster.home));
  if (!cluster.serviceAccount || canExecute(cluster.serviceAccount, parent)) return;
  throw new RunError(
    `The services do not run as root, and their account cannot enter ${parent}. Set MILLRACE_HOME to a directory such ` +
      'as /var/lib/millrace, or accept running as root with --service-account root (cluster.serviceAccount).',
  );
}

/** Closes the home to other accounts, and gives the services' account its data. Services of another account must be stopped. */
export function applyHomePermissions(cluster: Cluster, previous: Cluster | undefined): void {
  const unprivilegedAccount = getUnprivilegedAccount(cluster);
  for (const directory of ['.', 'data', 'logs'].map((path) => getHomePath(cluster, path))) {
    if (unprivilegedAccount) chownSync(directory, 0, unprivilegedAccount.gid);
    // YARN needs to list the directories above its own.
    chmodSync(directory, unprivilegedAccount ? 0o750 : 0o700);
  }
  const directories = SERVICE_DIRECTORIES.map((path) => getHomePath(cluster, path));
  for (const directory of directories) mkdirSync(directory, { recursive: true, mode: 0o700 });
  const eventLogs = getHomePath(cluster, 'data/spark/events');
  if (!lstatSync(eventLogs, { throwIfNoEntry: false })) mkdirSync(eventLogs, { mode: 0o700 });
  if (!unprivilegedAccount) return;
  // The owner's Spark drivers write the event logs. The setgid bit lets the history server read and delete them.
  if (lstatSync(eventLogs).uid === 0) chmodSync(eventLogs, 0o2700);
  const hasAccountChanged = previous?.serviceAccount?.uid !== cluster.serviceAccount?.uid;
  const owners = directories.map((directory) => [directory, cluster.serviceAccount ?? ROOT_ACCOUNT] as const);
  for (const [directory, account] of [
    ...owners,
    [getHomePath(cluster, 'data/postgres'), unprivilegedAccount] as const,
  ]) {
    const stats = statSync(directory, { throwIfNoEntry: false });
    if (stats && (hasAccountChanged || stats.uid !== account.uid)) transferDirectory(directory, account);
  }
}

/** Changes the owner of `directory` and its contents. Of symbolic links it follows only `directory` itself. */
export function transferDirectory(directory: string, { uid, gid }: Account): void {
  execFileSync('chown', ['--recursive', '--no-dereference', `+${uid}:+${gid}`, `${directory}/.`]);
}
