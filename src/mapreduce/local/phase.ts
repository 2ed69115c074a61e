import { Worker } from 'node:worker_threads';
import { getErrorCode, RunError } from '../../support/errors.ts';
import { getPackagePath } from '../../support/package-root.ts';
import type { JobRun } from '../runner.ts';
import { describeFailure, toError } from '../task/failure.ts';
import { runWorker, type WorkerAssignment, type WorkerResult } from './run-worker.ts';
import { WorkQueue } from './work-queue.ts';

const PROGRESS_MS = 100;
const YOUNG_HEAP_MB = 24;
const MIN_HEAP_MB = 256;

/** The map or reduce half of a step. */
export interface Phase {
  /** For progress, such as `map`. */
  label: string;
  /** For errors, such as "word_count's mapper". */
  taskName: string;
  bytes: number;
  /** With 0, the phase runs on the calling thread. */
  workers: number;
  /** The heap limit of one worker. */
  heapBytes: number;
  assignment: Omit<WorkerAssignment, 'thread' | 'queue'>;
}

type Outcome = Awaited<ReturnType<typeof runWorker>>;

/** Runs a phase. Workers last for one phase, because only terminating one reliably releases its memory. */
export async function runPhase(phase: Phase, { signal, onProgress }: JobRun): Promise<WorkerResult[]> {
  signal?.throwIfAborted();
  const queue = new WorkQueue();
  const workers: Worker[] = [];
  let note: string | undefined;
  const report = (done: number): void => onProgress?.({ phase: phase.label, done: Math.min(done, 1), note });
  const status = (message: string): void => {
    note = message;
  };
  const stop = (): Promise<unknown> => {
    queue.close();
    return Promise.all(workers.map((worker) => worker.terminate()));
  };
  const work = async (thread: number): Promise<WorkerResult> => {
    const assignment = { ...phase.assignment, thread, queue: queue.shared };
    const outcome = await (phase.workers > 0
      ? runInWorkerThread(phase, assignment, status, workers)
      : runWorker(assignment, status));
    if ('failure' in outcome) throw toError(outcome.failure);
    return outcome;
  };

  report(0);
  const progressTimer = setInterval(() => report(queue.doneBytes / (phase.bytes || 1)), PROGRESS_MS);
  signal?.addEventListener('abort', stop);
  try {
    const results = await Promise.all(Array.from({ length: phase.workers || 1 }, (_, thread) => work(thread)));
    signal?.throwIfAborted();
    report(1);
    return results;
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    clearInterval(progressTimer);
    signal?.removeEventListener('abort', stop);
    await stop();
  }
}

function runInWorkerThread(
  phase: Phase,
  assignment: WorkerAssignment,
  status: (message: string) => void,
  workers: Worker[],
): Promise<Outcome> {
  const heapMb = Math.max(MIN_HEAP_MB, Math.ceil(phase.heapBytes / 2 ** 20));
  const worker = new Worker(getPackagePath('dist/api/worker.mjs'), {
    workerData: assignment,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB, maxOldGenerationSizeMb: heapMb },
  });
  workers.push(worker);
  return new Promise((resolve, reject) => {
    worker.on('message', (message: string | Outcome) =>
      typeof message === 'string' ? status(message) : resolve(message),
    );
    worker.on('exit', (code) => reject(new RunError(`${phase.taskName} exited early, with status ${code}.`)));
    worker.on('error', (error) => {
      if (getErrorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY')
        reject(new RunError(`${phase.taskName} ran out of its ${heapMb} MiB of memory.`));
      else resolve({ failure: describeFailure(error, phase.taskName, {}, assignment.settings.temporaryDirectory) });
    });
  });
}
