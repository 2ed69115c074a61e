import { execa } from 'execa';
import { findCluster, getClusterEnv, getToolPaths } from '../../src/cluster/index.ts';
import { getProcessState } from '../../src/cluster/supervisor/processes.ts';
import { isolatedEnv, runMillrace } from './cli.ts';
import { testHome } from './cluster-home.ts';

/** The running test cluster, for the functions of `src/cluster/index.ts`. */
export const cluster = findCluster(testHome);

/** The environment in which Millrace finds the test cluster as its own. */
export const ownClusterEnv = { MILLRACE_HOME: testHome };

/** The environment in which Millrace has no cluster, and finds the test cluster as an existing, unmanaged one. */
export const existingClusterEnv = { ...getClusterEnv(cluster), MILLRACE_HOME: isolatedEnv.MILLRACE_HOME };

/** Runs the built command on the test cluster. It resolves whatever the exit status. */
export function runMillraceOnCluster(args, { env = {}, ...options } = {}) {
  return runMillrace(args, { env: { ...ownClusterEnv, ...env }, ...options });
}

/** Runs `hadoop`, `hdfs`, `yarn` or `mapred` on the test cluster. It rejects on failure. */
export function runTool(name, args, options = {}) {
  return execa(getToolPaths(cluster)[name], args, { env: getClusterEnv(cluster), ...options });
}

/** The pid of a running service, for tests that kill it. */
export function getServicePid(service) {
  return getProcessState(cluster, service).pid;
}
