import { globSync } from 'node:fs';
import { mkdir, mkdtempDisposable, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { Software } from '../service.ts';
import { java17 } from './hadoop.ts';
import { getRecipePath } from './installer.ts';
import { definePythonEnvironment } from './python.ts';

const WARM_UP_PROGRAM = 'spark_warm_up.py';
const environment = definePythonEnvironment('spark', '4.3.0');

/** PySpark, with a link `home` that serves as SPARK_HOME. */
export const pyspark: Software = {
  ...environment,
  async install(directory, installer) {
    await environment.install(directory, installer);
    await symlink(globSync('lib/python*/site-packages/pyspark', { cwd: directory })[0], join(directory, 'home'));
  },
};

/** An archive of the classes that a Spark application loads. A JVM whose class path starts with Spark's jars maps it. */
export const sparkClasses: Software = {
  name: 'spark-classes',
  version: pyspark.version,
  recipes: [...(pyspark.recipes ?? []), WARM_UP_PROGRAM],
  async install(directory, { ensureInstalled, run }) {
    const [java, spark] = await Promise.all([java17, pyspark].map(ensureInstalled));
    await mkdir(directory, { recursive: true });
    await using workspace = await mkdtempDisposable(join(directory, 'warm-up-'));
    const archive = join(directory, 'classes.jsa');
    const settings = [
      'spark.master=local[1]',
      'spark.ui.enabled=false',
      'spark.sql.shuffle.partitions=1',
      'spark.sql.adaptive.enabled=false',
      `spark.driver.extraClassPath=${spark}/home/jars/*`,
      `spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1 -Xlog:disable -XX:ArchiveClassesAtExit=${archive}`,
    ];
    const env = {
      JAVA_HOME: java,
      SPARK_HOME: join(spark, 'home'),
      PYSPARK_PYTHON: join(spark, 'bin/python'),
      PYSPARK_DRIVER_PYTHON: join(spark, 'bin/python'),
      SPARK_LOCAL_IP: '127.0.0.1',
      // The user's environment may name the settings of another cluster.
      SPARK_CONF_DIR: workspace.path,
      HADOOP_CONF_DIR: workspace.path,
    };
    const args = [...settings.flatMap((setting) => ['--conf', setting]), getRecipePath(WARM_UP_PROGRAM)];
    // A JDK without a base archive cannot write this one. Spark then only starts more slowly.
    await run(join(spark, 'home/bin/spark-submit'), args, { env, cwd: workspace.path }).catch(() =>
      rm(archive, { force: true }),
    );
  },
};
