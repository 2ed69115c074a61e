import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../support/errors.ts';
import type { FileHeaders } from '../local/speculative-splits.ts';
import type { TaskFile } from '../streaming/task-file.ts';
import type { Submission } from './application.ts';
import type { Plan } from './plan.ts';
import { getRequiredProperties, getTuningProperties } from './properties.ts';
import { listRuntimeFiles, RUNTIME_LINK } from './runtime.ts';
import { planHadoopSplits } from './splits.ts';
import type { StepRun } from './step-run.ts';

/** Where a container finds the job's jar unpacked. */
const JAR = 'job.jar';

/** Writes what a step's tasks read, and gives the streaming command that runs it into `output`. */
export async function prepareSubmission(
  stepRun: StepRun,
  plan: Plan,
  output: string,
  fileHeaders: FileHeaders,
): Promise<Submission> {
  const { cluster, run, manifest, index, localDirectory, hdfsDirectory } = stepRun;
  const { address, config } = cluster;
  const step = manifest.steps[index];
  const sideFiles = Object.entries(run.sideFiles ?? {}).map(([name, file], i) => ({
    name,
    file,
    link: `side-${i}`,
  }));
  const runtime = config.runtime ?? (cluster.local ? undefined : process.execPath);
  const shipped = [...sideFiles, ...(runtime ? listRuntimeFiles(runtime) : [])];
  const cached = await cluster.uploadCache.ingest(shipped.map(({ file }) => file));

  const task: TaskFile = {
    step: index,
    params: run.params ?? {},
    sideFiles: Object.fromEntries(sideFiles.map(({ name, link }) => [name, link])),
    memory: plan.taskBytes,
    files: {},
    fileHeaders,
    framed: { input: true, shuffle: !step.sorted, output: true },
  };
  const [bundle, splits] = [join(localDirectory, 'bundle'), join(localDirectory, 'splits.json')];
  await cp(run.bundle, bundle, { recursive: true });
  await writeFile(join(bundle, 'task.json'), JSON.stringify(task));
  await writeFile(splits, JSON.stringify(await planHadoopSplits(stepRun, plan.splitBytes, fileHeaders)));

  const node = `${runtime ? `./${RUNTIME_LINK}` : quotePath(process.execPath)} --max-old-space-size=${plan.taskBytes / 2 ** 19}`;
  const command = (role: string) => [`-${role}`, `${node} ${JAR}/${role}.mjs --task ${JAR}/task.json`];
  const cacheFiles = [
    config.properties['mapreduce.job.cache.files'],
    ...shipped.map(({ link }, i) => `${address}${cached[i]}#${link}`),
  ].filter(Boolean);
  return {
    arguments: [
      // Streaming requires `-input`, although the splits name their own files.
      ...['-input', address + hdfsDirectory, '-inputformat', 'millrace.BlockInputFormat'],
      ...['-output', address + output, '-outputformat', 'millrace.NamedOutputFormat'],
      ...command('mapper'),
      ...(step.reduces ? command('reducer') : []),
    ],
    directories: [await cluster.gateway.getClassDirectory(), bundle],
    properties: {
      ...getTuningProperties(plan),
      'mapreduce.job.name': `millrace ${manifest.name}${manifest.steps.length > 1 ? ` (step ${index + 1} of ${manifest.steps.length})` : ''}${run.runId ? ` ${run.runId}` : ''}`,
      // This directory is removed with the run's other temporary files, even if the application is killed.
      'yarn.app.mapreduce.am.staging-dir': `${hdfsDirectory}/staging`,
      ...(config.queue && { 'mapreduce.job.queuename': config.queue }),
      ...config.properties,
      ...getRequiredProperties(step, plan),
      ...(cacheFiles.length > 0 && { 'mapreduce.job.cache.files': cacheFiles.join(',') }),
      'mapreduce.job.tags': [
        cluster.tag,
        run.runId && `millrace-run-${run.runId}`,
        config.properties['mapreduce.job.tags'],
      ]
        .filter(Boolean)
        .join(','),
      'millrace.splits': splits,
      'stream.tmpdir': localDirectory,
    },
  };
}

/** Streaming splits a command at spaces outside quotes, and has no escapes. */
function quotePath(path: string): string {
  if (path.includes('"')) throw new InputError(`Hadoop cannot run Node from ${path}. Set hadoop.runtime to that path.`);
  return `"${path}"`;
}
