import { closeSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { readFileRange } from '../blocks/file-range.ts';
import { LineChunker } from '../blocks/line-chunker.ts';
import type { Counters } from '../runner.ts';
import type { Job, Step } from '../step.ts';
import { formatTaskName } from '../task/check-job.ts';
import { describeFailure, type Failure } from '../task/failure.ts';
import { RunningTask, type TaskSettings } from '../task/running-task.ts';
import type { Broadcast } from './broadcast.ts';
import type { MemoryBudget } from './budget.ts';
import type { KeyRange } from './key-ranges.ts';
import { mergeSegments } from './merged-runs.ts';
import { type Part, PartFiles } from './part-files.ts';
import { openAnonymousFile, type SortedRun } from './spill-file.ts';
import { Spiller } from './spiller.ts';
import type { Split } from './splits.ts';
import { WorkQueue } from './work-queue.ts';

type MapWork = { role: 'mapper'; splits: Split[]; spillFds: number[]; broadcast?: Broadcast };
export type Work = MapWork | { role: 'reducer'; ranges: KeyRange[] };

/** One thread's assignment for one phase of a step. It is sent between threads, so it is plain data. */
export interface WorkerAssignment {
  bundle: string;
  step: number;
  work: Work;
  thread: number;
  queue: SharedArrayBuffer;
  settings: TaskSettings;
  budget: MemoryBudget;
  /** Where the outputs go. */
  directory: string;
}

export interface WorkerResult {
  counters: Counters;
  parts: Part[];
  runs: SortedRun[];
}

/** Imports a built job. */
export async function loadJob(bundle: string): Promise<Job> {
  return (await import(pathToFileURL(join(bundle, 'mapper.mjs')).href)).default;
}

/** Runs tasks from the queue until it is empty, with one long-lived mapper or reducer. */
export async function runWorker(
  assignment: WorkerAssignment,
  status: (message: string) => void,
): Promise<WorkerResult | { failure: Failure }> {
  const job = await loadJob(assignment.bundle);
  const { work, settings } = assignment;
  const broadcast = work.role === 'mapper' ? work.broadcast : undefined;
  const plainStep = job.steps[assignment.step];
  const step = (broadcast && plainStep.broadcastSteps?.[broadcast.patternIndex]) ?? plainStep;
  using files = new PartFiles(assignment.directory, `begin-${assignment.thread}`);
  using task = new RunningTask(step, settings, { write: (lines, output) => files.write(lines, output), status });
  const context = { assignment, step, task, files, queue: new WorkQueue(assignment.queue) };
  try {
    const runs = work.role === 'mapper' ? await mapSplits(context, work) : await reduceRanges(context, work.ranges);
    files.flush();
    return { counters: task.counters.getTotals(), parts: files.parts, runs };
  } catch (error) {
    return {
      failure: describeFailure(
        error,
        formatTaskName(job, assignment.step, work.role),
        task.position,
        settings.temporaryDirectory,
      ),
    };
  }
}

interface WorkerContext {
  assignment: WorkerAssignment;
  step: Step;
  task: RunningTask;
  files: PartFiles;
  queue: WorkQueue;
}

async function mapSplits(
  { assignment, step, task, files, queue }: WorkerContext,
  { splits, spillFds, broadcast }: MapWork,
): Promise<SortedRun[]> {
  const spiller = new Spiller(spillFds[assignment.thread], assignment.budget.sortBytes, step.sorted ?? false);
  const chunker = new LineChunker((block) => task.map(block), step.maxLineBytes);
  task.startMapper((key, value) => spiller.add(key, value));
  for (const range of broadcast?.files ?? []) await readFileRange(range, chunker);
  for (let index = queue.takeIndex(); index < splits.length; index = queue.takeIndex()) {
    files.switchTo(formatPartName(index));
    for (const range of splits[index]) {
      Object.assign(task.position, { file: range.file, offset: range.start });
      await readFileRange(range, chunker, queue.addProgress);
    }
    await setImmediate();
  }
  files.switchTo(`end-${assignment.thread}`);
  task.finish();
  return spiller.close();
}

async function reduceRanges(
  { assignment, step, task, files, queue }: WorkerContext,
  ranges: KeyRange[],
): Promise<SortedRun[]> {
  const { fanIn } = assignment.budget;
  const sorted = step.sorted ?? false;
  let previous = -1;
  const finish = (): void => {
    files.switchTo(`end-${formatPartName(previous)}`);
    task.finish();
  };
  for (let taken = queue.takeIndex(); taken < ranges.length; taken = queue.takeIndex()) {
    const { index, from, to, segments } = ranges[taken];
    // A reducer's keys must ascend.
    if (index < previous) finish();
    previous = index;
    files.switchTo(formatPartName(index));
    const bounds = { from: Buffer.from(from, 'latin1'), to: to === undefined ? to : Buffer.from(to, 'latin1') };
    using cleanup = new DisposableStack();
    const openFile = (): number => cleanup.adopt(openAnonymousFile(assignment.settings.temporaryDirectory), closeSync);
    task.reduce(mergeSegments(segments, { bounds, sorted, fanIn, openFile, onProgress: queue.addProgress }));
    await setImmediate();
  }
  finish();
  return [];
}

/** Sorts after what a set-up hook writes (`begin`), and before what a final one does (`end`). */
function formatPartName(index: number): string {
  return `data-${String(index).padStart(6, '0')}`;
}
