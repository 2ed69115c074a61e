import { getErrorMessage } from '../../support/errors.ts';
import type { Cluster } from '../home.ts';
import type { Service } from '../service.ts';
import { getProcessState } from './processes.ts';

/** A service's state. A tool that has no process is `installed`. */
export interface Health {
  state: 'healthy' | 'unhealthy' | 'stopped' | 'crashed' | 'installed';
  pid?: number;
  remark?: string;
}

/** Runs the service's health check, if its process is running. */
export async function getHealth(cluster: Cluster, { name, daemon }: Service): Promise<Health> {
  if (!daemon) return { state: 'installed' };
  const { state, pid } = getProcessState(cluster, name);
  if (state !== 'running') return { state };
  try {
    return { state: 'healthy', pid, remark: (await daemon.check(cluster)) || undefined };
  } catch (error) {
    return { state: 'unhealthy', pid, remark: getErrorMessage(error) };
  }
}

/** Whether the service is ready for requests. */
export function isHealthy({ state }: Health): boolean {
  return state === 'healthy' || state === 'installed';
}
