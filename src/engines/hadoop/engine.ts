import { resolve } from 'node:path';
import { type Cluster, findCluster, getClusterEnv, hasService } from '../../cluster/index.ts';
import type { EngineConfig } from '../config.ts';
import type { Engine } from '../names.ts';

/** The selected Hadoop: the managed cluster, or an existing one identified by its client's directories. */
export type Target = { own: Cluster } | { own?: undefined; home: string; confDir?: string };

/** The flag, else the config, else `hadoop` once a cluster is set up or configured. */
export function chooseEngine(flag: Engine | undefined, config: EngineConfig): Engine {
  const chosen = flag ?? config.engine;
  if (chosen) return chosen;
  const target = findTarget(config);
  // Many machines set HADOOP_HOME only for Spark, so it does not select the engine by itself.
  return target && (target.own || config.hadoop.home || target.confDir) ? 'hadoop' : 'local';
}

/** The config's cluster, else the one that both variables name, else the managed one, else that of `HADOOP_HOME`. */
export function findTarget({ hadoop }: EngineConfig): Target | undefined {
  const home = hadoop.home ?? (process.env.HADOOP_HOME || undefined);
  const confDir = hadoop.confDir ?? (process.env.HADOOP_CONF_DIR || undefined);
  const existing = home ? { home: resolve(home), confDir: confDir && resolve(confDir) } : undefined;
  const own = hadoop.home ? undefined : findCluster();
  if (!hasService(own, 'namenode')) return existing;
  // `millrace cluster env` sets the variables to the managed cluster.
  return existing?.confDir && existing.confDir !== getClusterEnv(own).HADOOP_CONF_DIR ? existing : { own };
}
