import { type Cluster, getHomePath } from '../home.ts';
import type { Command, Service } from '../service.ts';
import { accountGuard } from '../software/account-guard.ts';
import { hadoop, java17 } from '../software/hadoop.ts';
import { getToolPaths } from '../tools.ts';

/** The fields that all Hadoop services share. */
export const hadoopDefaults: Pick<Service, 'group' | 'software' | 'templates'> = {
  group: 'hadoop',
  software: [java17, hadoop, accountGuard],
  templates: ['hadoop', 'bin/hadoop', 'bin/hdfs', 'bin/yarn', 'bin/mapred'],
};

/** The command that runs a main class with Hadoop's jars and `classPath`, and a maximum heap of `heapMiB`. */
export function createHadoopCommand(
  cluster: Cluster,
  heapMiB: number,
  mainArguments: string[],
  classPath: string[] = [],
): Command {
  const paths = ['software/hadoop/lib/*', ...classPath, 'conf/hadoop'].map((path) => getHomePath(cluster, path));
  const options = ['jvm.options', 'daemon.options'].map((file) => `@${getHomePath(cluster, 'conf/hadoop', file)}`);
  return {
    file: getToolPaths(cluster).java,
    args: [...options, `-Xmx${heapMiB}m`, '-cp', paths.join(':'), ...mainArguments],
  };
}
