import { join } from 'node:path';
import { CLEAN_EVENTS } from '../../../events/from-events.ts';
import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import { joinParts, listJobOutputs } from '../../../mapreduce/outputs.ts';
import type { JobResult, Progress } from '../../../mapreduce/runner.ts';
import { MAIN_OUTPUT } from '../../../mapreduce/step.ts';
import { runOnFiles } from '../../../pipeline/run-on-files.ts';
import { writeKeptEvents } from '../compute/clean.ts';
import { runOnEvents } from '../compute/run-job.ts';
import type { EventsRunContext } from '../context.ts';
import { createEventsPlan } from '../create-plan.ts';
import { ErasedIdMatcher } from '../erase/matcher.ts';
import { eraseFromUserTable } from '../erase/user-tables.ts';
import type { EventsPlan } from '../input/plan.ts';
import { buildUserJobs, createScratchDirectory, type UserJob } from './build.ts';
import { JOBS_DIRECTORY } from './config.ts';

/** Runs the config's jobs, and stages each one's output as `jobs/NAME.EXTENSION`, and any others under `jobs/NAME/`. */
export async function runUserJobs(context: EventsRunContext): Promise<void> {
  await using scratch = await createScratchDirectory(context);
  const sharedContext = { ...context, scratch: scratch.path };
  // The run's events are written once for each of the two formats that a job may read.
  const keptEvents = new Map<boolean, Promise<string[]>>();
  for (const job of await buildUserJobs(context, scratch.path)) {
    await using jobScratch = await createScratchDirectory(sharedContext);
    const result = await runUserJob(job, { ...context, scratch: jobScratch.path }, (readsBatches) =>
      keptEvents.getOrInsertComputed(readsBatches, () => writeEventFiles(sharedContext, readsBatches)),
    );
    for (const output of listJobOutputs(job.manifest, result)) {
      const name = join(job.manifest.name, output.name === MAIN_OUTPUT ? '' : output.name);
      const file = join(context.directory, JOBS_DIRECTORY, `${name}.${output.extension}`);
      await joinParts(output, file, context.signal);
      // A job with its own input may read rows that the event parser never sees.
      const { erasure } = context.plan.settings;
      if (erasure && job.input) await eraseFromUserTable(file, new ErasedIdMatcher(erasure));
    }
  }
}

async function runUserJob(
  { manifest, input, params, ...job }: UserJob,
  context: EventsRunContext,
  getKeptEvents: (readsBatches: boolean) => Promise<string[]>,
): Promise<JobResult> {
  const { plan, config, runner, scratch, signal } = context;
  const readsEvents = manifest.steps[0].expects === CLEAN_EVENTS;
  const onProgress = (progress: Progress) =>
    context.onProgress({ ...progress, phase: `${manifest.name} ${progress.phase}` });
  const getRun = ({ settings: { timezone } }: EventsPlan) => {
    return { ...job, directory: scratch, params: { timezone, ...params }, isolate: true, signal, onProgress };
  };
  if (!input) return runner({ ...getRun(plan), inputs: await getKeptEvents(readsEvents) });
  if (!readsEvents) return runOnFiles({ inputs: input, manifest, config, runner, run: getRun(plan) });
  const ownPlan = (await createEventsPlan({ ...context, inputs: input, flags: {} })) as EventsPlan;
  return runner({ ...getRun(ownPlan), inputs: await writeEventFiles({ ...context, plan: ownPlan }, true) });
}

/** `fromEvents` reads batches. Any other reader gets lines of five columns. */
async function writeEventFiles(context: EventsRunContext, writesBatches: boolean): Promise<string[]> {
  const { plan, runner, scratch, signal, onProgress } = context;
  const run = { plan, runner, scratch, signal, onProgress };
  if (writesBatches) return (await writeKeptEvents(run)).files;
  return (await runOnEvents(getBuiltInJobBundle('clean_events'), { ...run, remoteOutputs: [MAIN_OUTPUT] })).outputs[
    MAIN_OUTPUT
  ];
}
