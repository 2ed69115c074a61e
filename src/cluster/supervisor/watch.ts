// The clients of Hadoop and Hive block for minutes, or indefinitely, without the services that they need.
import { RunError } from '../../support/errors.ts';
import type { Cluster } from '../home.ts';
import { getProcessState } from './processes.ts';

const POLL_MS = 500;

/** One running service of each list is enough. */
type ServiceGroups = readonly string[][];

const HADOOP_SERVICES = [['namenode'], ['datanode'], ['resourcemanager'], ['nodemanager', 'nodemanager2']];
const HIVE_SERVICES = [['postgres'], ['metastore'], ['hiveserver2']];

/** A signal that aborts, naming the service, when a running Hadoop service exits. Polling ends when `stopSignal` aborts. */
export function watchHadoop(cluster: Cluster, stopSignal: AbortSignal): AbortSignal {
  return watchServices(cluster, HADOOP_SERVICES, [], stopSignal);
}

/** The same for Hive's services, which must have been started. */
export function watchHive(cluster: Cluster, stopSignal: AbortSignal): AbortSignal {
  return watchServices(cluster, HIVE_SERVICES, HIVE_SERVICES, stopSignal);
}

function watchServices(
  cluster: Cluster,
  groups: ServiceGroups,
  startedGroups: ServiceGroups,
  stopSignal: AbortSignal,
): AbortSignal {
  const controller = new AbortController();
  const seenRunning = new Set(startedGroups);
  const checkServices = (): void => {
    for (const names of groups) {
      if (names.some((name) => getProcessState(cluster, name).state === 'running')) seenRunning.add(names);
      else if (seenRunning.has(names)) {
        const [name] = names;
        controller.abort(
          new RunError(`The ${name} stopped during the run. See why with: millrace cluster logs ${name}`),
        );
      }
    }
  };
  checkServices();
  const timer = setInterval(checkServices, POLL_MS).unref();
  stopSignal.addEventListener('abort', () => clearInterval(timer));
  return controller.signal;
}
