import { basename } from 'node:path';
import { execa } from 'execa';
import { RunError } from '../../support/errors.ts';
import { type Account, type Cluster, getHomePath } from '../home.ts';
import type { Command } from '../service.ts';
import { getClusterEnv } from '../tools.ts';
import { describeLog, getLogFile } from './logs.ts';

interface RunOptions extends Pick<Command, 'env'>, Partial<Account> {
  cwd?: string;
  extendEnv?: boolean;
}

/** The complete environment of a service. Inheriting the user's would expose their secrets to every container. */
export function getServiceEnv(cluster: Cluster, { env }: Command): Record<string, string> {
  return {
    ...getClusterEnv(cluster, '/usr/bin:/bin'),
    HOME: getHomePath(cluster, 'data/home'),
    LANG: 'C.UTF-8',
    ...env,
  };
}

/** The value of MILLRACE_SERVICE, which child processes inherit. It identifies the processes of a service. */
export function getServiceMarker(cluster: Cluster, name: string): string {
  return `${name}@${cluster.home}`;
}

/** Runs one preparation step of a service to completion, and appends its output to the service's log. */
export function runStep(cluster: Cluster, service: string, command: Command): Promise<void> {
  const { file, args, account = cluster.serviceAccount } = command;
  const env = getServiceEnv(cluster, command);
  return runLogged(cluster, service, file, args, { env, extendEnv: false, cwd: cluster.home, ...account });
}

/** Runs a program to completion. On failure, the error includes the tail of the log. */
export async function runLogged(
  cluster: Cluster,
  logName: string,
  file: string,
  args: string[],
  options: RunOptions = {},
): Promise<void> {
  const output = { file: getLogFile(cluster, logName), append: true };
  const env = { ...options.env, MILLRACE_SERVICE: getServiceMarker(cluster, logName) };
  const result = await execa(file, args, {
    ...options,
    env,
    stdin: 'ignore',
    stdout: output,
    stderr: output,
    reject: false,
  });
  if (!result.failed) return;
  const cause = result.exitCode === undefined ? (result.signal ?? result.code) : `exit status ${result.exitCode}`;
  throw new RunError(`${logName}: ${basename(file)} failed (${cause}). ${describeLog(cluster, logName)}`);
}
