import { getHomePath } from '../home.ts';
import type { Service } from '../service.ts';
import { accountGuard } from '../software/account-guard.ts';
import { java17 } from '../software/hadoop.ts';
import { pyspark, sparkClasses } from '../software/spark.ts';
import { getAddresses, getToolPaths } from '../tools.ts';
import { getText } from './probes.ts';

/** `spark-submit`, and the history server. Applications run on YARN, and need no daemon of Spark's own. */
export const spark: Service = {
  name: 'spark',
  needs: ['metastore', 'nodemanager'],
  software: [java17, pyspark, sparkClasses, accountGuard],
  templates: ['spark', 'bin/spark-submit'],
  ports: { spark: 18_080 },
  daemon: {
    command: (cluster) => ({
      file: getToolPaths(cluster).java,
      args: [
        `@${getHomePath(cluster, 'conf/hadoop/daemon.options')}`,
        ...['-Xmx512m', '-cp', getHomePath(cluster, 'software/spark/home/jars/*')],
        'org.apache.spark.deploy.history.HistoryServer',
      ],
      env: {
        SPARK_LOCAL_IP: '127.0.0.1',
        SPARK_CONF_DIR: getHomePath(cluster, 'conf/spark'),
        LOG4J_CONFIGURATION_FILE: getHomePath(cluster, 'conf/spark/logging.properties'),
      },
    }),
    async check(cluster) {
      await getText(cluster, 'spark', '/api/v1/version');
    },
    address: (cluster) => getAddresses(cluster).sparkHistory,
  },
};
