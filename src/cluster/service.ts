import type { Account, Cluster } from './home.ts';

/** Receives one line of progress. */
export type Logger = (line: string) => void;

/** A service's definition. To add one, write its file in `services/` and list it in `catalog.ts`. */
export interface Service {
  name: string;
  /** A name that selects several services, such as `hadoop`. */
  group?: string;
  /**
   * `optional` is set up only when named; `spare` is set up with its group, but started only when named;
   * `privileged` is set up only in a cluster that has a `serviceAccount`.
   */
  presence?: 'optional' | 'spare' | 'privileged';
  /** Services that must be healthy before this one starts. */
  needs: string[];
  software: Software[];
  /** Files and directories of `conf/`, which are rendered and written to the home. */
  templates: string[];
  /** Default ports, under names that are unique in the cluster. */
  ports: Record<string, number>;
  /** A tool such as dbt has none. */
  daemon?: Daemon;
  /** Runs at the end of every setup, when all services are healthy. */
  warmUp?(cluster: Cluster, log: Logger): Promise<void>;
}

/** The process of a service. */
export interface Daemon {
  /** Runs before every start, so it must be idempotent. */
  prepare?(cluster: Cluster): Promise<void>;
  command(cluster: Cluster): Command;
  /** The health check: it throws while the service is not ready. It may return a remark for `status`. */
  check(cluster: Cluster): Promise<string | undefined> | Promise<void>;
  address(cluster: Cluster): string;
  stopSignal?: NodeJS.Signals;
}

/** A program to run. It inherits no environment variable. Secrets go in `env`, because any user can read `args`. */
export interface Command {
  file: string;
  args: string[];
  env?: Record<string, string>;
  /** By default, the cluster's `serviceAccount`. */
  account?: Account;
}

/** Something installed in `software/NAME`. */
export interface Software {
  name: string;
  /** With the text of `recipes`, this decides whether an installation is current. */
  version: string;
  /** Files of `conf/software/` that the installation reads. */
  recipes?: string[];
  /** A program in the directory that may link to one of the machine's. If services cannot run it, it is installed again. */
  linkedProgram?: string;
  /** Installs into `directory`, which is removed before each attempt. */
  install(directory: string, installer: Installer): Promise<void>;
}

/** The operations available to `Software.install`. */
export interface Installer {
  /** Installs a dependency if it is not installed, and returns its directory. */
  ensureInstalled(software: Software): Promise<string>;
  /** Whether the services' account can run the program at `path`. */
  canServicesRun(path: string): boolean;
  /** Runs a program, with its output going to the installation log. */
  run(file: string, args: string[], options?: { env?: Record<string, string>; cwd?: string }): Promise<void>;
}
