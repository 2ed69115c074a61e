import { delimiter } from 'node:path';
import { type Cluster, getHomePath, getHttpAddress } from './home.ts';
import { getSecret } from './secrets.ts';

/** The address of each service, whether or not it is set up. */
export function getAddresses(cluster: Cluster) {
  const { ports } = cluster;
  return {
    hdfs: `hdfs://127.0.0.1:${ports.hdfs}`,
    /** The web page, and WebHDFS. */
    namenode: getHttpAddress(cluster, 'namenode'),
    resourcemanager: getHttpAddress(cluster, 'resourcemanager'),
    jobhistory: getHttpAddress(cluster, 'jobhistory'),
    metastore: `thrift://127.0.0.1:${ports.metastore}`,
    hiveserver2: `jdbc:hive2://127.0.0.1:${ports.hiveserver2}/default`,
    sparkHistory: getHttpAddress(cluster, 'spark'),
    trino: getHttpAddress(cluster, 'trino'),
    minio: getHttpAddress(cluster, 'minio'),
  };
}

/** The paths of the programs. Each works under any environment, once its service is set up. */
export function getToolPaths(cluster: Cluster) {
  return {
    hadoop: getHomePath(cluster, 'bin/hadoop'),
    hdfs: getHomePath(cluster, 'bin/hdfs'),
    yarn: getHomePath(cluster, 'bin/yarn'),
    mapred: getHomePath(cluster, 'bin/mapred'),
    java: getHomePath(cluster, 'software/java17/bin/java'),
    javac: getHomePath(cluster, 'software/java17/bin/javac'),
    sparkSubmit: getHomePath(cluster, 'bin/spark-submit'),
    dbtPython: getHomePath(cluster, 'software/dbt/bin/python'),
  };
}

/** The environment variables with which standard Hadoop tools use this cluster. */
export function getClusterEnv(cluster: Cluster, path: string = process.env.PATH ?? ''): Record<string, string> {
  return {
    MILLRACE_HOME: cluster.home,
    JAVA_HOME: getHomePath(cluster, 'software/java17'),
    HADOOP_HOME: getHomePath(cluster, 'software/hadoop'),
    HADOOP_CONF_DIR: getHomePath(cluster, 'conf/hadoop'),
    PATH: [getHomePath(cluster, 'bin'), path].join(delimiter),
  };
}

/** What a JDBC client of HiveServer2 needs: run `java ...options -cp CLASS_PATH Main`, and connect to `url`. */
export function getJdbcClient(cluster: Cluster): { java: string; options: string[]; classPath: string[]; url: string } {
  return {
    java: getToolPaths(cluster).java,
    options: [
      `@${getHomePath(cluster, 'conf/hadoop/client.options')}`,
      `@${getHomePath(cluster, 'conf/hadoop/jvm.options')}`,
    ],
    classPath: ['software/hadoop/lib/*', 'software/hive/lib/*', 'conf/hadoop'].map((path) =>
      getHomePath(cluster, path),
    ),
    url: getAddresses(cluster).hiveserver2,
  };
}

/** The class path and the option with which a JVM maps Spark's archived classes. It ignores a missing or stale archive. */
export function getSparkClassArchive(cluster: Cluster): { classPath: string; jvmOption: string } {
  return {
    classPath: getHomePath(cluster, 'software/spark/home/jars/*'),
    jvmOption: `-XX:SharedArchiveFile=${getHomePath(cluster, 'software/spark-classes/classes.jsa')}`,
  };
}

/** The environment variables with which the AWS SDK uses the cluster's MinIO. */
export function getMinioEnv(cluster: Cluster): Record<string, string> {
  return {
    AWS_ENDPOINT_URL_S3: getAddresses(cluster).minio,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: 'millrace',
    AWS_SECRET_ACCESS_KEY: getSecret(cluster, 'minio'),
  };
}
