// The engines' settings that follow from the input and the cluster. The user's own settings override them.
import { readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { type Cluster, getSparkClassArchive } from '../../../cluster/index.ts';
import { getPackagePath } from '../../../support/package-root.ts';
import { sumBy } from '../../../support/sum.ts';
import { getFileRange } from '../input/read-blocks.ts';
import type { WarehouseContext } from './context.ts';

type Settings = Record<string, string | number>;

const ROWS_PER_TASK = 10_000_000;
/** Below this, a JVM's start costs more than the work, so one is enough and its optimising compiler stays off. */
const SMALL_RUN_ROWS = 1_000_000;
/** The size of a five-column row. A longer row takes more work in about the same proportion. */
const ROW_BYTES = 36;
const COMPRESSION_RATIO = 4;
/** What the application masters, a small executor and a job's task need beside two Tez tasks. */
const EARLY_START_FREE_MIB = 6144;
const FAST_START_JVM_OPTIONS = '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC';
const THROUGHPUT_JVM_OPTIONS = '-XX:+UseParallelGC';
/** The maximum number of files, one per partition, that a task keeps open. */
const MAX_OPEN_FILES = 32;

/** The settings of the session that builds the tables. `cluster` is given where it is Millrace's own. */
export function getHiveSettings(context: WarehouseContext, cluster?: Cluster): Settings {
  const { id, config } = context;
  const { taskCount, jvmOptions } = estimateWork(context, cluster);
  return {
    'hive.query.name': `millrace_${id}`,
    'tez.job.name': `millrace hive ${id}`,
    // Hive replaces tez.application.tags with this tag and its own.
    'hive.query.tag': `millrace-run-${id}`,
    ...(config.hadoop.queue && { 'tez.queue.name': config.hadoop.queue }),
    // Without statistics Hive's estimates are guesses, so every shuffle gets the maximum number of reducers.
    'hive.exec.reducers.max': taskCount,
    'hive.exec.reducers.bytes.per.reducer': 1,
    'tez.runtime.pipelined.sorter.lazy-allocate.memory': 'true',
    // Looking ids up in Parquet's dictionaries costs more time than the smaller files save.
    'parquet.enable.dictionary': 'false',
    'parquet.enable.dictionary#behavior': 'true',
    'parquet.enable.dictionary#event_name': 'true',
    ...(cluster && {
      'hive.tez.java.opts': `-Xmx${Math.floor(0.8 * cluster.memory.task)}m ${jvmOptions}`,
      'tez.runtime.io.sort.mb': Math.floor(cluster.memory.task / 5),
      'tez.runtime.pipelined.sorter.min-block.size.in.mb': 16,
      // Reducers read a mapper's sorted runs from the same disk, so merging them first would only copy them.
      'tez.runtime.enable.final-merge.in.output': 'false',
      'tez.grouping.split-count': taskCount,
      // Warm containers serve the next statement, and reducers start no others beside busy mappers.
      'tez.am.session.min.held-containers': Math.max(2, Math.min(taskCount, cluster.cores)),
      'tez.am.container.reuse.locality.delay-allocation-millis': 0,
      'tez.am.container.reuse.non-local-fallback.enabled': 'true',
      'tez.shuffle-vertex-manager.min-src-fraction': 1,
      'tez.shuffle-vertex-manager.max-src-fraction': 1,
    }),
    ...config.warehouse.hive.settings,
  };
}

/** The settings of a statement that writes `partitionCount` partitions. */
export function getPartitionSettings({ config }: WarehouseContext, partitionCount: number): Settings {
  const name = 'hive.optimize.sort.dynamic.partition.threshold';
  // Sorting by partition lets a task keep one file open, at the price of another shuffle.
  return { [name]: config.warehouse.hive.settings[name] ?? (partitionCount > MAX_OPEN_FILES ? 1 : -1) };
}

/** Whether the engines may take containers while the jobs run: those are short, and YARN has the memory for all. */
export function canStartEarly(context: WarehouseContext, cluster?: Cluster): boolean {
  if (!cluster) return false;
  const { yarn, task } = cluster.memory;
  return estimateRowCount(context) < SMALL_RUN_ROWS && yarn - 2 * task >= EARLY_START_FREE_MIB;
}

/** The settings for spark-submit, beginning with those of `spark/job.conf`. */
export function getSparkSettings(context: WarehouseContext, cluster?: Cluster): Settings {
  const { id, config } = context;
  const { taskCount, jvmOptions } = estimateWork(context, cluster);
  const lines = readFileSync(getPackagePath('spark/job.conf'), 'utf8').matchAll(/^(spark\S+) +(.+)$/gm);
  return {
    ...Object.fromEntries(lines.map(([, name, value]) => [name, value])),
    'spark.app.name': `millrace spark ${id}`,
    'spark.yarn.tags': `millrace-run-${id}`,
    ...(config.hadoop.queue && { 'spark.yarn.queue': config.hadoop.queue }),
    'spark.sql.shuffle.partitions': taskCount,
    ...(cluster && {
      ...getSparkJvmSettings(cluster, jvmOptions),
      // While it waits for Hive, Spark holds no container that Hive could be waiting for.
      'spark.yarn.unmanagedAM.enabled': 'true',
      // An unmanaged master does not pass the user on, so executors would write as the services' account.
      'spark.executorEnv.SPARK_USER': process.env.HADOOP_USER_NAME || userInfo().username,
      'spark.executor.instances': 0,
      'spark.dynamicAllocation.enabled': 'true',
      'spark.dynamicAllocation.shuffleTracking.enabled': 'true',
      'spark.dynamicAllocation.schedulerBacklogTimeout': '1s',
      'spark.dynamicAllocation.maxExecutors': Math.ceil(Math.min(taskCount, cluster.cores) / 4),
    }),
    // A small executor then starts while Hive works.
    ...(canStartEarly(context, cluster) && {
      'spark.dynamicAllocation.minExecutors': 1,
      'spark.executor.memory': '1g',
    }),
    ...config.warehouse.spark.settings,
  };
}

function getSparkJvmSettings(cluster: Cluster, executorOptions: string): Settings {
  const { classPath, jvmOption } = getSparkClassArchive(cluster);
  return {
    'spark.driver.extraClassPath': classPath,
    'spark.executor.extraClassPath': classPath,
    'spark.driver.extraJavaOptions': `${FAST_START_JVM_OPTIONS} ${jvmOption}`,
    'spark.executor.extraJavaOptions': `${executorOptions} ${jvmOption}`,
  };
}

/** The estimate only selects the faster plan, and cannot change a result. */
function estimateWork(context: WarehouseContext, cluster?: Cluster): { taskCount: number; jvmOptions: string } {
  const rowCount = estimateRowCount(context);
  // On one machine, the task count is a multiple of the core count. Elsewhere tasks are smaller, to use all nodes.
  const largeRunTaskCount = cluster
    ? cluster.cores * Math.ceil(rowCount / ROWS_PER_TASK / cluster.cores)
    : Math.ceil(rowCount / (2 * SMALL_RUN_ROWS));
  const [taskCount, jvmOptions] =
    rowCount < SMALL_RUN_ROWS ? [1, FAST_START_JVM_OPTIONS] : [largeRunTaskCount, THROUGHPUT_JVM_OPTIONS];
  return { taskCount, jvmOptions };
}

function estimateRowCount({ plan }: WarehouseContext): number {
  const ranges = plan.files.map(getFileRange);
  return sumBy(ranges, ({ size, compression }) => size * (compression ? COMPRESSION_RATIO : 1)) / ROW_BYTES;
}
