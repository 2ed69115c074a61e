import { createAccounting } from '../../datasets/events/compute/accounting.ts';
import { writeKeptEvents } from '../../datasets/events/compute/clean.ts';
import { runOnEvents } from '../../datasets/events/compute/run-job.ts';
import { createEventsPlan } from '../../datasets/events/create-plan.ts';
import { describePlan, type EventsPlan } from '../../datasets/events/input/plan.ts';
import { CLEAN_EVENTS } from '../../events/from-events.ts';
import { isInternalOutput } from '../../events/steps/page-mapper.ts';
import { isBuiltIn } from '../../mapreduce/bundle/load.ts';
import type { JobResult } from '../../mapreduce/runner.ts';
import { runOnFiles } from '../../pipeline/run-on-files.ts';
import { InputError } from '../../support/errors.ts';
import { checkEventInput } from './check-input.ts';
import { checkOutputIsNotInput } from './destination.ts';
import type { PreparedJob } from './request.ts';

/** The built-in jobs on events that do not decide which rows are kept. */
const UNCHECKED_JOBS = ['normalize_events', 'link_identities', 'store_events'];

/** Runs a job on what it takes: an event log whose layout is worked out first, the kept events of one, or plain files. */
export async function runJobWithInput(preparedJob: PreparedJob): Promise<JobResult> {
  const { request, manifest, runner, run } = preparedJob;
  const { source, timezone, from, to, ...params } = run.params;
  const events = { runner, scratch: run.directory, signal: run.signal, onProgress: run.onProgress };
  if (manifest.steps[0].expects === CLEAN_EVENTS) {
    const plan = await planLog(preparedJob, { source, timezone, from, to });
    request.progress.log(describePlan(plan));
    const { files: inputs, accounting } = await writeKeptEvents({ ...events, plan });
    await checkEventInput(request, plan, accounting);
    return runner({ ...run, inputs, params: { ...params, timezone: plan.settings.timezone }, isolate: true });
  }
  if (!isBuiltIn(request.job) || request.job.startsWith('spotify')) {
    const checkFiles = (paths: string[]) => checkOutputIsNotInput(preparedJob.destination, paths);
    return runOnFiles({ ...request, manifest, runner, run, checkFiles });
  }

  if (Object.keys(params).length > 0)
    throw new InputError(`${manifest.name} takes only source, timezone, from and to.`);
  const plan = await planLog(preparedJob, { source, timezone, from, to });
  // A built-in job gives what it would in a pipe, where no window is inferred.
  if (!source) Object.assign(plan.settings, { from: from ?? request.config.from, to: to ?? request.config.to });
  plan.windowInferred = false;
  request.progress.log(describePlan(plan));
  const result = await runOnEvents(run.bundle, { ...events, plan, remoteOutputs: run.remoteOutputs });
  const outputs = Object.fromEntries(Object.entries(result.outputs).filter(([name]) => !isInternalOutput(name)));
  if (!UNCHECKED_JOBS.includes(manifest.name))
    await checkEventInput(request, plan, createAccounting(plan.files, result));
  return { counters: result.counters, outputs };
}

async function planLog(
  { request, destination, hadoop, run }: PreparedJob,
  flags: Record<string, string>,
): Promise<EventsPlan> {
  const startedAt = Math.floor(Date.now() / 1000);
  const plan = (await createEventsPlan({ ...request, hadoop, flags, startedAt, scratch: run.directory })) as EventsPlan;
  checkOutputIsNotInput(
    destination,
    plan.files.map(({ name }) => name),
  );
  return plan;
}
