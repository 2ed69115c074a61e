import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { writeFileAtomicallySync } from '../../storage/atomic-file.ts';
import { getErrorCode } from '../../support/errors.ts';
import { type Cluster, getHomePath } from '../home.ts';
import type { Command } from '../service.ts';
import { getServiceEnv, getServiceMarker } from './commands.ts';
import { getLogFile } from './logs.ts';

const EXIT_TIMEOUT_MS = 30_000;

/** A pid can be reused, so `identity` adds the boot id and the process's start time. */
interface Process {
  pid: number;
  identity: string | undefined;
}

/** `crashed` means that the process is gone although it was never stopped, as after a reboot. */
export type ProcessState = { state: 'running'; pid: number } | { state: 'stopped' | 'crashed'; pid?: undefined };

/** The state of the process that was started for a service. */
export function getProcessState(cluster: Cluster, name: string): ProcessState {
  const record = readRecord(cluster, name);
  if (!record) return { state: 'stopped' };
  return isAlive(record) ? { state: 'running', pid: record.pid } : { state: 'crashed' };
}

/** Whether any process has this pid and has not ended. */
export function isRunning(pid: number): boolean {
  return isAlive(identifyProcess(pid));
}

/** Starts a service's process in a session of its own, so that it outlives this command. */
export async function launchProcess(cluster: Cluster, name: string, command: Command): Promise<void> {
  const { file, args, account = cluster.serviceAccount } = command;
  const logDescriptor = openSync(getLogFile(cluster, name), 'a');
  const env = { ...getServiceEnv(cluster, command), MILLRACE_SERVICE: getServiceMarker(cluster, name) };
  const child = spawn(file, args, {
    env,
    ...account,
    cwd: cluster.home,
    detached: true,
    stdio: ['ignore', logDescriptor, logDescriptor],
  });
  closeSync(logDescriptor);
  if (child.pid)
    writeFileAtomicallySync(getRecordPath(cluster, name), JSON.stringify({ format: 1, ...identifyProcess(child.pid) }));
  await once(child, 'spawn');
  child.unref();
}

/** Terminates a service's process and then its orphans, such as the containers of a killed NodeManager. */
export async function terminateProcesses(
  cluster: Cluster,
  name: string,
  signal: NodeJS.Signals = 'SIGTERM',
): Promise<void> {
  const record = readRecord(cluster, name);
  if (record) {
    await signalAndWait(record, signal);
    await signalAndWait(record, 'SIGKILL');
  }
  await Promise.all(listServiceProcesses(cluster, name).map((orphan) => signalAndWait(orphan, 'SIGKILL')));
}

/** Removes a service's process record, which marks it as stopped on purpose. */
export function removeProcessRecord(cluster: Cluster, name: string): void {
  rmSync(getRecordPath(cluster, name), { force: true });
}

/** The processes whose environment has a service's MILLRACE_SERVICE value. */
export function listServiceProcesses(cluster: Cluster, name: string): Process[] {
  const marker = `MILLRACE_SERVICE=${getServiceMarker(cluster, name)}`;
  return readdirSync('/proc')
    .filter((entry) => /^\d+$/.test(entry) && readOptionalFile(`/proc/${entry}/environ`)?.split('\0').includes(marker))
    .map((entry) => identifyProcess(Number(entry)));
}

async function signalAndWait(target: Process, signal: NodeJS.Signals): Promise<void> {
  try {
    if (isAlive(target)) process.kill(target.pid, signal);
  } catch (error) {
    if (getErrorCode(error) !== 'ESRCH') throw error;
  }
  const deadline = Date.now() + EXIT_TIMEOUT_MS;
  while (isAlive(target) && Date.now() < deadline) await setTimeout(50);
}

function isAlive({ pid, identity }: Process): boolean {
  return identity !== undefined && identifyProcess(pid).identity === identity;
}

function identifyProcess(pid: number): Process {
  const stat = readOptionalFile(`/proc/${pid}/stat`);
  if (!stat) return { pid, identity: undefined };
  // Fields after the process name, which may hold any character: 0 is the state, 17 the thread count, 19 the start time.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const hasExited = fields[0] === 'Z' && Number(fields[17]) <= 1;
  const bootId = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
  return { pid, identity: hasExited ? undefined : `${bootId} ${fields[19]}` };
}

function readRecord(cluster: Cluster, name: string): Process | undefined {
  const text = readOptionalFile(getRecordPath(cluster, name));
  return text ? JSON.parse(text) : undefined;
}

function readOptionalFile(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH', 'EACCES', 'EPERM'].includes(getErrorCode(error) ?? '')) return undefined;
    throw error;
  }
}

function getRecordPath(cluster: Cluster, name: string): string {
  return getHomePath(cluster, 'run', `${name}.json`);
}
