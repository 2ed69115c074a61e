// A session is one process's use of the cluster. Its id names its temporary directory, its lease and its applications' tag.
import { hash } from 'node:crypto';
import { existsSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename } from 'node:path/posix';
import { getLeaseDirectory } from '../../storage/upload-cache/layout.ts';
import { getErrorCode } from '../../support/errors.ts';
import type { Connection } from './connect.ts';

const SESSION_ID = /^millrace-([0-9a-f]{12})-(\d+)-[0-9a-f]{8}$/;
/** A process on another machine cannot be probed, so its session expires after longer than any run takes. */
const ABANDONED_MS = 7 * 24 * 3600 * 1000;

/** Creates an id from which a later run can determine whether this process is still running. */
export function createSessionId(pid = process.pid): string {
  return `millrace-${getMachineId()}-${pid}-${crypto.randomUUID().slice(0, 8)}`;
}

/** The directory that holds each session's temporary directory. */
export function getTemporaryRoot(root: string): string {
  return `${root}/tmp`;
}

/** Removes what a session has in HDFS. */
export async function removeSession({ hdfs, root }: Connection, id: string): Promise<void> {
  await hdfs.remove(`${getTemporaryRoot(root)}/${id}`);
  await hdfs.remove(`${getLeaseDirectory(root)}/${id}`);
}

/** Kills the applications, and removes the files, of the sessions whose processes are gone. */
export async function removeStaleSessions(connection: Connection): Promise<void> {
  const { hdfs, root, gateway } = connection;
  const entries = await Promise.all([hdfs.list(getTemporaryRoot(root)), hdfs.list(getLeaseDirectory(root))]);
  for (const [id, traces] of Map.groupBy(entries.flat(), ({ path }) => basename(path))) {
    if (!isAbandoned(id, Math.max(...traces.map(({ modified }) => modified)))) continue;
    await connection.startYarn();
    await gateway.call('killTagged', { tag: id });
    await removeSession(connection, id);
  }
}

/** Whether `id` names a session whose process has exited or expired. */
export function isAbandoned(id: string, modified: number): boolean {
  const [, machine, pid] = SESSION_ID.exec(id) ?? [];
  if (!machine) return false;
  return Date.now() - modified > ABANDONED_MS || (machine === getMachineId() && !isRunning(Number(pid)));
}

/** Containers may share a host name, and yet not see each other's processes. */
function getMachineId(): string {
  const namespace = '/proc/self/ns/pid';
  return hash('sha256', `${hostname()} ${existsSync(namespace) ? readlinkSync(namespace) : ''}`).slice(0, 12);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return getErrorCode(error) !== 'ESRCH';
  }
}
