// One stage of a run in a process of its own, as an Airflow task runs it. Such processes share the output directory's
// lock, so that no other command can start, publish or prune a run while any of them works.
import { setTimeout } from 'node:timers/promises';
import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import { acquireLock, tryAcquireLock } from '../../support/lock.ts';
import { cleanUp } from '../clean-up.ts';
import { connectCluster } from '../connect.ts';
import { executeStages } from '../execute.ts';
import { describeFailure, finalizeUnpublished, recordFailure } from '../finalize.ts';
import { buildStageGraph, getMaxParallelStages } from '../graph.ts';
import type { RunRequest } from '../request.ts';
import { ActiveRun } from '../runs/active.ts';
import { lockOutputDirectory, outputPaths } from '../runs/layout.ts';
import type { RunRecord } from '../runs/record.ts';
import { joinRun } from './join-run.ts';

const POLL_MS = 200;

/**
 * Runs the stage `request.until` of the newest run, and returns the record with this stage's outcome as its status.
 * It returns undefined, having run nothing, if the request needs the exclusive lock: see `joinRun`.
 */
export async function runStageConcurrently(request: RunRequest): Promise<RunRecord | undefined> {
  const { outputDirectory, until, signal } = request;
  const node = buildStageGraph(request.datasets).find(({ name }) => name === until);
  if (!node?.stage) return undefined;
  using locks = new DisposableStack();
  locks.use(await lockOutputDirectory(request, 'shared'));
  locks.use(await acquireLock(outputPaths.namedLock(outputDirectory, `stage-${node.name}`), { signal }));
  locks.use(await acquireSlot(request));
  const run = await joinRun(request, node.name);
  if (!run) return undefined;
  request.progress.log(`Resuming run ${run.record.id}.`);

  let hadoop: Hadoop | undefined;
  let error: unknown;
  try {
    hadoop = await connectCluster(request);
    await executeStages(request, run, hadoop);
  } catch (cause) {
    error = signal.aborted ? signal.reason : cause;
  }
  const failure = error === undefined ? undefined : describeFailure(request, error);

  // Processes leave one at a time, under the record's lock, so the last one always gets the exclusive lock.
  using recordLock = new DisposableStack();
  recordLock.use(await run.lockRecord());
  const record = await run.mergeRecord(failure);
  locks.dispose();
  using exclusiveLock = tryAcquireLock(outputPaths.lock(outputDirectory));
  recordLock.dispose();
  if (exclusiveLock)
    await finalizeRun(request, new ActiveRun(outputDirectory, record, run.plan, Date.now()), error, hadoop);
  else await hadoop?.close();
  return { ...record, verdict: 'stopped', error: undefined, ...failure };
}

async function finalizeRun(request: RunRequest, run: ActiveRun, error: unknown, hadoop?: Hadoop): Promise<void> {
  const { verdict } = run.record;
  if (error !== undefined) await recordFailure(request, run, error);
  else await finalizeUnpublished(request, run, verdict === 'running' ? 'stopped' : verdict);
  await cleanUp(request, run.record, hadoop);
}

/** Waits until fewer processes than `parallelStages` are running a stage. */
async function acquireSlot(request: RunRequest): Promise<Disposable> {
  for (;;) {
    for (let index = 0; index < getMaxParallelStages(request); index++) {
      const slot = tryAcquireLock(outputPaths.namedLock(request.outputDirectory, `slot-${index}`));
      if (slot) return slot;
    }
    await setTimeout(POLL_MS * (0.5 + Math.random()), undefined, { signal: request.signal });
  }
}
