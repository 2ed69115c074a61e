import {
  closeSync,
  copyFileSync,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  renameSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { tryAcquireLock } from '../../support/lock.ts';
import { type Cluster, getHomePath } from '../home.ts';

const ROTATE_BYTES = 16 * 2 ** 20;
const MAX_ROTATED_LOGS = 3;
const TAIL_LENGTH = 2000;

/** The file that receives a service's stdout and stderr. */
export function getLogFile(cluster: Cluster, name: string): string {
  return getHomePath(cluster, 'logs', `${name}.log`);
}

/** The path and tail of a log, for an error message. */
export function describeLog(cluster: Cluster, name: string): string {
  const file = getLogFile(cluster, name);
  const descriptor = openSync(file, 'a+');
  const buffer = Buffer.alloc(64 * 1024);
  const length = readSync(descriptor, buffer, { position: Math.max(0, fstatSync(descriptor).size - buffer.length) });
  closeSync(descriptor);
  // Java's stack frames are dropped, so that the tail holds the messages.
  const text = buffer.toString('utf8', 0, length).replaceAll(/^\s+(at |\.\.\. \d+ more).*\n/gm, '');
  const tailStart = text.length > TAIL_LENGTH ? text.indexOf('\n', text.length - TAIL_LENGTH) + 1 : 0;
  return `${file} ends:\n${text.slice(tailStart).trimEnd()}`;
}

/** Rotates the logs that have reached ROTATE_BYTES, unless another command is rotating them. */
export function rotateLogs(cluster: Cluster): void {
  using lock = tryAcquireLock(getHomePath(cluster, 'run/logs.lock'));
  if (lock) for (const name of cluster.services) rotateLog(getLogFile(cluster, name));
}

/** Copies and truncates the file, since the service keeps it open for appending. */
function rotateLog(file: string): void {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) < ROTATE_BYTES) return;
  for (let generation = MAX_ROTATED_LOGS - 1; generation > 0; generation--) {
    if (existsSync(`${file}.${generation}`)) renameSync(`${file}.${generation}`, `${file}.${generation + 1}`);
  }
  copyFileSync(file, `${file}.1`);
  truncateSync(file);
}
