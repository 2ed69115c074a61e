import pLimit from 'p-limit';
import { raceWithSignal } from '../support/abortable.ts';
import { getErrorMessage } from '../support/errors.ts';
import type { ProgressReporter, RunContext } from './context.ts';
import type { StageRecord } from './runs/record.ts';
import type { Stage } from './stage.ts';

export interface Schedule {
  /** Each after those that it needs. A need that is not listed counts as finished. */
  tasks: readonly { stage: Stage; record: StageRecord; context: RunContext }[];
  signal: AbortSignal;
  maxParallelStages: number;
  progress: ProgressReporter;
  /** Stores the records. */
  save(): Promise<void>;
}

/** Runs stages concurrently as their needs allow. The first failure aborts the others, and is thrown once all have ended. */
export async function runStages(schedule: Schedule): Promise<void> {
  const failure = new AbortController();
  const signal = AbortSignal.any([schedule.signal, failure.signal]);
  const inSlot = pLimit(schedule.maxParallelStages);
  const tasks = new Map<string, { started: Promise<void>; finished: Promise<void> }>();

  for (const { stage, record, context } of schedule.tasks) {
    const needs = stage.needs.flatMap((name) => tasks.get(name) ?? []);
    const ready = raceWithSignal(Promise.all(needs.map((need) => need.finished)), signal).then(() => {});
    // A stage that never starts, or never awaits `ready`, would leave this rejection unhandled.
    ready.catch(() => {});
    const mayStart = stage.earlyStart ? raceWithSignal(Promise.all(needs.map((need) => need.started)), signal) : ready;
    const started = Promise.withResolvers<void>();
    const finished = mayStart.then(() =>
      inSlot(async () => {
        signal.throwIfAborted();
        started.resolve();
        await runStage(stage, record, { ...context, signal, ready }, schedule).catch((error) => {
          failure.abort(error);
          throw error;
        });
      }),
    );
    tasks.set(stage.name, { started: started.promise, finished });
  }

  await Promise.allSettled(tasks.values().map((task) => task.finished));
  signal.throwIfAborted();
}

async function runStage(stage: Stage, record: StageRecord, context: RunContext, { progress, save }: Schedule) {
  // An early stage's start-up overlaps another stage, so its timer restarts when its needs have finished.
  let start = Date.now();
  context.ready.then(
    () => {
      start = Date.now();
    },
    () => {},
  );
  const end = (status: StageRecord['status'], note?: string) =>
    Object.assign(record, {
      status,
      note,
      started: new Date(start).toISOString(),
      seconds: (Date.now() - start) / 1000,
    });

  record.status = 'running';
  progress.update(stage.name);
  try {
    await save();
    await stage.run({ ...context, onProgress: (update) => progress.update(stage.name, update) });
    await context.ready;
    end('finished');
    await save();
  } catch (error) {
    if (context.signal.aborted) end('cancelled');
    else end('failed', getErrorMessage(error));
    throw error;
  } finally {
    progress.end(stage.name);
  }
}
