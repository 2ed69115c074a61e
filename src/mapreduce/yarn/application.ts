import { setTimeout } from 'node:timers/promises';
import type { Gateway } from '../../storage/gateway/gateway.ts';
import { raceWithSignal } from '../../support/abortable.ts';
import { getErrorMessage, InputError, RunError } from '../../support/errors.ts';
import type { Counters, JobRun } from '../runner.ts';
import { findProbableCause, hasTaskOutput } from './failure.ts';
import type { Properties } from './plan.ts';

/** One run of the streaming jar. */
export interface Submission {
  arguments: string[];
  properties: Properties;
  /** Local directories, whose content goes into the job's jar. */
  directories: string[];
}

interface Status {
  state: 'PREP' | 'RUNNING' | 'SUCCEEDED' | 'FAILED' | 'KILLED';
  map: number;
  reduce: number;
  address: string;
  diagnostics: string;
  /** Of the attempts that failed since the last status. */
  failures: string[];
  counters?: Counters;
}

/** A task failed. Another attempt might succeed. */
export class TaskFailedError extends RunError {}

/**
 * A job ended before any task's diagnostics could be read. In uber mode a failing task can terminate the application
 * master.
 */
export class UnexplainedFailureError extends RunError {}

const POLL_MS = 100;
const SLOW_POLL_MS = 1000;
/** Hadoop gives a job's master ten seconds to end by itself. */
const KILL_MS = 15_000;
const HADOOP_GROUPS = /^(org\.apache\.hadoop\.|Shuffle Errors$)/;

/** Submits a job, waits for it and returns the tasks' own counters. The job is never left running. */
export async function runApplication(
  gateway: Gateway,
  submission: Submission,
  { signal, onProgress }: Pick<JobRun, 'signal' | 'onProgress'>,
): Promise<Counters> {
  signal?.throwIfAborted();
  const job = (await gateway.call<string>('submit', { ...submission })) as string;
  const application = job.replace('job', 'application');
  const started = performance.now();
  let [cause, address]: [Error?, string?] = [];
  try {
    for (;;) {
      const status = await raceWithSignal(getStatus(gateway, job), signal);
      // The address moves to the history server at the end, and the first one leads there too.
      address ??= /^https?:/.test(status.address) ? status.address : undefined;
      const phase = status.state === 'PREP' ? 'waiting for YARN' : status.reduce > 0 ? 'reduce' : 'map';
      onProgress?.({ phase, done: status.reduce || status.map, note: address });
      for (const diagnostics of status.failures) {
        // In uber mode a failed mapper also fails the reducer, whose diagnostics are empty.
        if (!cause || hasTaskOutput(diagnostics)) cause = findProbableCause(diagnostics);
        if (cause instanceof InputError) throw cause;
      }
      if (status.counters) {
        return Object.fromEntries(Object.entries(status.counters).filter(([group]) => !HADOOP_GROUPS.test(group)));
      }
      if (status.state === 'KILLED') throw new RunError(`${application} was killed. ${status.diagnostics}`.trim());
      if (status.state === 'FAILED') {
        const logs = `\n  logs: yarn logs -applicationId ${application}`;
        if (cause) throw new TaskFailedError(cause.message + logs);
        throw new UnexplainedFailureError(
          `${application} failed: ${findProbableCause(status.diagnostics).message}${logs}`,
        );
      }
      await setTimeout(performance.now() - started < 60_000 ? POLL_MS : SLOW_POLL_MS);
    }
  } finally {
    // If this fails, the cluster is unreachable, and the next run kills the job by its tag.
    await raceWithSignal(gateway.call('kill', { job }), AbortSignal.timeout(KILL_MS)).catch(() => {});
  }
}

async function getStatus(gateway: Gateway, job: string): Promise<Status> {
  try {
    return (await gateway.call<Status>('status', { job })) as Status;
  } catch (error) {
    throw new UnexplainedFailureError(getErrorMessage(error));
  }
}
