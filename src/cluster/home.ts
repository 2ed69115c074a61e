import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { writeFileAtomicallySync } from '../storage/atomic-file.ts';
import { RunError } from '../support/errors.ts';
import type { ClusterConfig } from './config.ts';
import { getShellSafePath } from './shell-safe-path.ts';

const FORMAT = 1;

/** A cluster that is set up, as its home's `cluster.json` describes it. */
export interface Cluster {
  /** A path to the home that needs no quoting. */
  home: string;
  /** The requested settings. */
  settings: ClusterConfig;
  /** The services that are installed, running or not. */
  services: string[];
  ports: Record<string, number>;
  memory: Memory;
  cores: number;
  hostname: string;
  /** Runs the services of a cluster that root owns. Without it, the owner runs them. */
  serviceAccount?: Account;
  /** The accounts that may connect to the services that ask for no password. Without it, all may. */
  allowedUids?: number[];
}

/** An account of the operating system, with its primary group. */
export interface Account {
  uid: number;
  gid: number;
}

/** Sizes in MiB. */
export interface Memory {
  /** What a NodeManager offers to containers. */
  yarn: number;
  /** One Tez task or Spark executor core. */
  task: number;
  trino: number;
}

export const ROOT_ACCOUNT: Account = { uid: 0, gid: 0 };

export const isRoot = process.getuid?.() === 0;

/** The directory of the software and data. The services' account cannot enter root's home, so root uses /var/lib. */
export function getMillraceHome(): string {
  const { MILLRACE_HOME, XDG_DATA_HOME } = process.env;
  if (MILLRACE_HOME) return resolve(MILLRACE_HOME);
  return join(isRoot ? '/var/lib' : XDG_DATA_HOME || join(homedir(), '.local/share'), 'millrace');
}

/** The cluster in this home, or `undefined` where none is set up. It reads one small file. */
export function findCluster(home: string = getMillraceHome()): Cluster | undefined {
  const file = join(home, 'cluster.json');
  if (!existsSync(file)) return undefined;
  const { format, ...cluster } = JSON.parse(readFileSync(file, 'utf8'));
  if (format !== FORMAT) throw new RunError(`${file} has format ${format}; this version of Millrace reads ${FORMAT}.`);
  return { ...cluster, home: getShellSafePath(home) };
}

/** Writes `cluster.json`, which marks the cluster as set up. */
export function saveCluster({ home, ...cluster }: Cluster): void {
  writeFileAtomicallySync(join(home, 'cluster.json'), JSON.stringify({ format: FORMAT, ...cluster }, null, 2));
}

/** A path inside the cluster's home. */
export function getHomePath(cluster: Cluster, ...parts: string[]): string {
  return join(cluster.home, ...parts);
}

/** The address of one of the cluster's HTTP ports. */
export function getHttpAddress(cluster: Cluster, port: string): string {
  return `http://127.0.0.1:${cluster.ports[port]}`;
}
