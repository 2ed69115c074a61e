// Hadoop, Hive and Trino trust the user name that a client gives. A Java agent in each checks the client's account instead.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { RunError } from '../../support/errors.ts';
import { type Account, type Cluster, getHomePath } from '../home.ts';
import { getAccount } from './accounts.ts';

const UID_COLUMN = 7;
const INODE_COLUMN = 9;

/** The uids that may connect, or `undefined` if `trustedAccounts` has `all`. Root can act as any account anyway. */
export function listAllowedUids(trustedAccounts: string[], serviceAccount: Account | undefined): number[] | undefined {
  if (trustedAccounts.includes('all')) return undefined;
  const trustedUids = trustedAccounts.map((name) => getAccount(name, 'cluster.trustedAccounts').uid);
  return [...new Set([0, process.getuid?.() ?? 0, serviceAccount?.uid ?? 0, ...trustedUids])];
}

/** The JVM option that refuses other accounts' connections. It is empty if the cluster trusts all accounts. */
export function getGuardOption(cluster: Cluster): string {
  const jar = getHomePath(cluster, 'software/account-guard/agent.jar');
  return cluster.allowedUids ? `-javaagent:${jar}=${cluster.allowedUids.join(',')}` : '';
}

/** Throws unless the kernel's table of TCP sockets, which the agent reads, gives the uid of a socket of this process. */
export async function assertSocketOwnersVisible(tablePath = '/proc/net/tcp'): Promise<void> {
  await using server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const portSuffix = `:${(server.address() as AddressInfo).port.toString(16).toUpperCase().padStart(4, '0')}`;
  const table = await readFile(tablePath, 'utf8').catch(() => '');
  const isListed = table
    .split('\n')
    .map((line) => line.trim().split(/ +/))
    .some((row) => row[1]?.endsWith(portSuffix) && +row[UID_COLUMN] === process.getuid?.() && +row[INODE_COLUMN] > 0);
  if (isListed) return;
  throw new RunError(
    `${tablePath} does not show which account owns a connection, so the cluster cannot refuse other accounts. To accept ` +
      'that every account on this machine can read and change its data and run code in it, add --trusted-accounts all ' +
      '(cluster.trustedAccounts: [all]).',
  );
}

/** A warning for a home that a set-up of version 0.1.0 left open to all accounts, else `undefined`. */
export function findAccessWarning({ allowedUids, settings }: Cluster): string | undefined {
  if (allowedUids || settings.trustedAccounts?.includes('all')) return undefined;
  return 'Every account on this machine can use this cluster. To admit only you, run: millrace cluster setup';
}
