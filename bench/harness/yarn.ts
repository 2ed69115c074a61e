import { existsSync } from 'node:fs';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import * as v from 'valibot';
import { configSchema } from '../../src/cli/config.ts';
import { getHomePath } from '../../src/cluster/home.ts';
import { type Cluster, findCluster, getToolPaths, hasService } from '../../src/cluster/index.ts';
import { installSoftware } from '../../src/cluster/software/installer.ts';
import { definePython } from '../../src/cluster/software/machine.ts';
import type { Hadoop } from '../../src/engines/hadoop/hadoop.ts';
import { openHadoop } from '../../src/engines/hadoop/open.ts';
import { listRuns } from '../../src/pipeline/runs/history.ts';
import { outputPaths } from '../../src/pipeline/runs/layout.ts';
import { toHdfsAddress } from '../../src/storage/location.ts';
import { getPackagePath } from '../../src/support/package-root.ts';
import { createPipelineCommand } from './commands.ts';
import { getCacheDirectory } from './inputs.ts';
import type { BenchmarkCommand, Measure, Measurement } from './measure.ts';

const PYTHON = definePython('3.15');

/** The jobs in `bench/python/`. */
export type PythonJob = 'daily_metrics' | 'user_agg' | 'word_count';

/** Opens the cluster in `MILLRACE_HOME`, and runs a small job, to warm up the daemons. */
export async function openWarmCluster(): Promise<Hadoop> {
  if (!hasService(findCluster(), 'nodemanager'))
    throw new Error('This suite needs a cluster: run scripts/setup_cluster.sh.');
  const hadoop = await openHadoop(v.parse(configSchema, {}), await getCacheDirectory());
  if (!hadoop.own) {
    await hadoop.close();
    throw new Error("This suite runs on Millrace's own cluster only: unset HADOOP_HOME and HADOOP_CONF_DIR.");
  }
  const [program, ...args] = createYarnJobCommand(
    getPackagePath('examples/word-count.ts'),
    getPackagePath('LICENSE'),
  ).getArguments('');
  await execa(program, args, { cwd: await getCacheDirectory(), env: { MILLRACE_CONFIG: undefined }, stdin: 'ignore' });
  return hadoop;
}

/** Runs one Millrace job, by name or file, on YARN. Its output goes to standard output. */
export function createYarnJobCommand(job: string, input: string): BenchmarkCommand {
  const args = ['job', 'run', job, '--engine', 'hadoop', '--input', input];
  return {
    name: 'Millrace on YARN',
    getArguments: () => [process.execPath, getPackagePath('dist/cli/main.mjs'), ...args],
  };
}

/** Puts a local file in HDFS, untimed, and returns its `hdfs://` address. */
export async function uploadInput(hadoop: Hadoop, file: string): Promise<string> {
  return toHdfsAddress((await hadoop.ingest([file]))[0]);
}

/** Times a Millrace job from the address `input` to a directory in HDFS. Downloading that to `outputPath` is not timed. */
export async function measureYarnJob(
  measure: Measure,
  hadoop: Hadoop,
  job: string,
  input: string,
): Promise<Measurement> {
  const command = createYarnJobCommand(job, input);
  const measurement = await measure({
    ...command,
    getArguments: (outputPath) => [
      ...command.getArguments(outputPath),
      '--output',
      toHdfsAddress(getHdfsOutputPath(outputPath)),
    ],
  });
  return downloadOutput(hadoop, measurement);
}

/** Runs the eight tables and the gate on YARN, without the verifiers. */
export function createYarnTablesCommand(log: string): BenchmarkCommand {
  return createPipelineCommand('Millrace on YARN', log, '--engine', 'hadoop', '--skip', 'hive,dbt');
}

/** Creates a config file that names an empty HDFS directory, so that the measurement includes the uploads. */
export async function createEmptyUploadCache(hadoop: Hadoop): Promise<{ config: string } & AsyncDisposable> {
  const stack = new AsyncDisposableStack();
  const local = stack.use(await mkdtempDisposable(join(await getCacheDirectory(), 'config-')));
  const [config, directory] = [join(local.path, 'millrace.yaml'), `/tmp/millrace-bench/${crypto.randomUUID()}`];
  stack.defer(() => hadoop.hdfs.remove(directory));
  await writeFile(config, JSON.stringify({ hadoop: { folder: directory } }));
  return Object.assign(stack, { config });
}

/** Times one run through the gate, which compares the engines. Its tables are in `directory`. */
export async function measureUntilGate(measure: Measure, name: string, ...args: string[]) {
  const { seconds, outputPath } = await measure({
    ...createPipelineCommand(name, ...args, '--until', 'gate'),
    runsOnce: true,
  });
  const [{ id, stages }] = listRuns(outputPath);
  return { seconds, stages, directory: outputPaths.run(outputPath, id) };
}

/** Times a Python job with stock settings. Uploading its input and downloading its output to `outputPath` are not timed. */
export async function measurePython(
  measure: Measure,
  hadoop: Hadoop,
  job: PythonJob,
  input: string,
): Promise<Measurement> {
  const [path] = await hadoop.ingest([input]);
  const cluster = findCluster() as Cluster;
  // Tasks do not get this PATH, and their account may be unable to run the first Python on it.
  await installSoftware(cluster, [PYTHON], console.error);
  const python = getHomePath(cluster, 'software', PYTHON.name, 'bin/python');
  const scripts = ['mapper', 'reducer'].map((role) => `${job}_${role}.py`);
  const measurement = await measure({
    name: 'Python on YARN',
    runsOnce: true,
    getArguments: (outputPath) => [
      getToolPaths(cluster).mapred,
      'streaming',
      ...['-files', scripts.map((script) => pathToFileURL(getPackagePath('bench/python', script))).join(',')],
      ...['-input', path, '-output', getHdfsOutputPath(outputPath)],
      ...['-mapper', `"${python}" ${scripts[0]}`, '-reducer', `"${python}" ${scripts[1]}`],
    ],
  });
  return downloadOutput(hadoop, measurement);
}

function getHdfsOutputPath(outputPath: string): string {
  return `/tmp/millrace-bench/${outputPath.split('/').slice(-3).join('-')}`;
}

async function downloadOutput(hadoop: Hadoop, measurement: Measurement): Promise<Measurement> {
  // Another suite may have measured the same command.
  if (!existsSync(measurement.outputPath)) {
    await hadoop.hdfs.download(`${getHdfsOutputPath(measurement.outputPath)}/part-00000`, measurement.outputPath);
    await hadoop.hdfs.remove(getHdfsOutputPath(measurement.outputPath));
  }
  return measurement;
}
