import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { raceWithSignal } from '../../support/abortable.ts';
import { RunError } from '../../support/errors.ts';
import { sumBy } from '../../support/sum.ts';
import { checkInputPatterns } from '../input-patterns.ts';
import { type FileHeaders, runSpeculatively } from '../local/speculative-splits.ts';
import { estimateTextBytes } from '../local/splits.ts';
import { readManifest } from '../manifest.ts';
import type { Counters, JobResult, JobRun, Runner } from '../runner.ts';
import { MAIN_OUTPUT } from '../step.ts';
import { CounterSet } from '../task/counters.ts';
import { runApplication, TaskFailedError, UnexplainedFailureError } from './application.ts';
import type { YarnCluster } from './cluster.ts';
import { locateInputs, toHdfsInput } from './inputs.ts';
import { collectOutputs } from './outputs.ts';
import { type Capacity, type Properties, planStep } from './plan.ts';
import { readSpeculativeHeaders } from './splits.ts';
import type { StepRun } from './step-run.ts';
import { prepareSubmission } from './submission.ts';

/** Runs jobs through Hadoop Streaming, one application per step, and downloads all outputs but `remoteOutputs`. */
export function createYarnRunner(cluster: YarnCluster): Runner {
  return async (run) => {
    await mkdir(run.directory, { recursive: true });
    const directory = await mkdtemp(resolve(run.directory, 'yarn-'));
    const hdfsDirectory = `${cluster.scratch}/job-${crypto.randomUUID().slice(0, 8)}`;
    try {
      return await runSteps(cluster, run, directory, hdfsDirectory);
    } catch (error) {
      await rm(directory, { recursive: true, force: true });
      throw error;
    } finally {
      await rm(join(directory, '.temporary'), { recursive: true, force: true });
      // Anything left is removed with the run's directory.
      await cluster.hdfs.remove(hdfsDirectory).catch(() => {});
    }
  };
}

async function runSteps(
  cluster: YarnCluster,
  run: JobRun,
  directory: string,
  hdfsDirectory: string,
): Promise<JobResult> {
  const { hdfs } = cluster;
  const manifest = await readManifest(run.bundle);
  // The client's JVM starts while the input is uploaded.
  const starting = Promise.all([cluster.gateway.call<Capacity>('capacity'), locateInputs(cluster, run)]);
  let [capacity, inputs] = await raceWithSignal(starting, run.signal);
  const counters = new CounterSet();
  const outputs: JobResult['outputs'] = {};

  for (const [index, step] of manifest.steps.entries()) {
    checkInputPatterns(
      step,
      inputs.map((input) => input.file),
    );
    const localDirectory = join(directory, '.temporary', `step-${index + 1}`);
    const stepRun = { cluster, run, manifest, index, inputs, localDirectory, hdfsDirectory };
    const { output, stepCounters } = await runStep(stepRun, capacity as Capacity);
    if (!(await hdfs.stat(`${output}/_SUCCESS`)))
      throw new RunError(`${manifest.name} ended without committing its output.`);
    counters.addAll(stepCounters);

    const last = index === manifest.steps.length - 1;
    const names = last ? [MAIN_OUTPUT, ...step.outputs] : step.outputs;
    const localOutput = join(directory, `step-${index + 1}`);
    Object.assign(outputs, await collectOutputs(cluster, { names, output, localOutput }, run.remoteOutputs));
    const intermediateParts = last ? [] : await hdfs.list(`${output}/${MAIN_OUTPUT}`);
    inputs = intermediateParts.map((part) => toHdfsInput(cluster, part, `step-${index + 1}/${basename(part.path)}`));
  }
  return { counters: counters.getTotals(), outputs };
}

/** Uber mode gives a task one attempt, so after a failure there the step is run again in containers, which give more. */
async function runStep(
  stepRun: StepRun,
  capacity: Capacity,
  overrides: Properties = stepRun.cluster.config.properties,
): Promise<{ output: string; stepCounters: Counters }> {
  const { cluster, run, manifest, index, inputs, hdfsDirectory } = stepRun;
  const plan = planStep(manifest.steps[index], sumBy(inputs, estimateTextBytes), capacity, overrides);
  const headers = await readSpeculativeHeaders(stepRun, plan.splitBytes);
  const runAttempt = async (fileHeaders: FileHeaders) => {
    const suffix = `${plan.uber ? '-uber' : ''}${Object.keys(fileHeaders).length > 0 ? '-speculative' : ''}`;
    const output = `${hdfsDirectory}/step-${index + 1}${suffix}`;
    const submission = await prepareSubmission(stepRun, plan, output, fileHeaders);
    return { output, stepCounters: await runApplication(cluster.gateway, submission, run) };
  };
  try {
    const runSplit = Object.keys(headers).length > 0 ? () => runAttempt(headers) : undefined;
    return await runSpeculatively(runSplit, () => runAttempt({}), run.signal);
  } catch (error) {
    const mayRetry = error instanceof TaskFailedError && overrides['mapreduce.map.maxattempts'] !== '1';
    if (!plan.uber || !(mayRetry || error instanceof UnexplainedFailureError)) throw error;
    return runStep(stepRun, capacity, { ...overrides, 'mapreduce.job.ubertask.enable': false });
  }
}
