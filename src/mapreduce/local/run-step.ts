import { close } from 'node:fs';
import { rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { sumBy } from '../../support/sum.ts';
import { getWholeFileRange } from '../blocks/file-range.ts';
import { checkInputPatterns } from '../input-patterns.ts';
import type { Manifest } from '../manifest.ts';
import type { JobRun } from '../runner.ts';
import { formatTaskName } from '../task/check-job.ts';
import { type Broadcast, planBroadcast } from './broadcast.ts';
import { DEFAULT_MEMORY, divideMemory, limitThreadCount } from './budget.ts';
import { planRanges, sumShuffledBytes } from './key-ranges.ts';
import { runPhase } from './phase.ts';
import { loadJob, type Work, type WorkerResult } from './run-worker.ts';
import { type FileHeaders, readFileHeaders, runSpeculatively } from './speculative-splits.ts';
import { openAnonymousFile } from './spill-file.ts';
import { estimateTextBytes, planSplits } from './splits.ts';

export interface LocalOptions {
  /** By default one per core, and none for work that takes less time than starting one. */
  threads?: number;
  /** The memory limit for all threads together, in bytes. */
  memory?: number;
  splitBytes?: number;
}

/** One run of a job on this machine. */
export interface LocalRun {
  run: JobRun;
  options: LocalOptions;
  manifest: Manifest;
  directory: string;
  temporaryDirectory: string;
}

const SMALL_BYTES = 16 << 20;
const MIN_SPLIT_BYTES = 64 << 10;
const MAX_SPLIT_BYTES = 32 << 20;
/** Many tasks per thread balance the load despite skew. */
const TASKS_PER_THREAD = 16;

/** Runs the map phase and the reduce phase of the step at index `step`. */
export async function runStep(local: LocalRun, step: number, inputs: readonly string[]): Promise<WorkerResult[]> {
  const { run, options, manifest, temporaryDirectory } = local;
  const { memory = DEFAULT_MEMORY } = options;
  const threads = limitThreadCount(options.threads ?? availableParallelism(), memory);
  const taskCount = threads * TASKS_PER_THREAD;
  const budget = divideMemory(memory, threads);
  const directory = join(local.directory, `step-${step + 1}`);
  const isSmall = (bytes: number): boolean => options.threads === undefined && !run.isolate && bytes < SMALL_BYTES;
  const runWork = (work: Work, bytes: number, inline: boolean, fileHeaders?: FileHeaders): Promise<WorkerResult[]> => {
    const { params = {}, sideFiles = {}, bundle } = run;
    const settings = { params, sideFiles, memory: budget.task, temporaryDirectory, fileHeaders };
    const itemCount = work.role === 'mapper' ? work.splits.length : work.ranges.length;
    const phase = {
      label: `${work.role === 'mapper' ? 'map' : 'reduce'}${manifest.steps.length > 1 ? ` ${step + 1}` : ''}`,
      taskName: formatTaskName(manifest, step, work.role),
      bytes,
      workers: inline ? 0 : Math.max(1, Math.min(threads, itemCount)),
      heapBytes: memory,
      assignment: { bundle, step, work, settings, budget, directory },
    };
    return runPhase(phase, run);
  };

  const stepManifest = manifest.steps[step];
  checkInputPatterns(stepManifest, inputs);
  const files = inputs.map(getWholeFileRange);
  const textBytes = sumBy(files, estimateTextBytes);
  const balancedSplitBytes = Math.min(Math.max(Math.ceil(textBytes / taskCount), MIN_SPLIT_BYTES), MAX_SPLIT_BYTES);
  const splitBytes = options.splitBytes ?? (isSmall(textBytes) ? SMALL_BYTES : balancedSplitBytes);
  const { wholeFiles } = (stepManifest.inspectsHeads ? await loadJob(run.bundle) : manifest).steps[step];

  using spillFiles = new DisposableStack();
  const runMapPhase = async (headers: FileHeaders, broadcast?: Broadcast): Promise<WorkerResult[]> => {
    // Freeing gigabytes of disk is slow, so closing is not awaited.
    const spillFds = Array.from({ length: threads }, () =>
      spillFiles.adopt(openAnonymousFile(temporaryDirectory), (fd) => close(fd)),
    );
    const splitFiles = files.filter((file) => !broadcast?.files.includes(file));
    const work: Work = {
      role: 'mapper',
      splits: planSplits(splitFiles, splitBytes, run.wholeFiles || wholeFiles, headers),
      spillFds,
      broadcast,
    };
    return runWork(
      work,
      sumBy(splitFiles, (file) => file.size),
      isSmall(textBytes),
      headers,
    ).catch(async (error) => {
      await rm(directory, { recursive: true, force: true });
      throw error;
    });
  };
  const headers = stepManifest.speculativeSplits ? readFileHeaders(files, splitBytes) : {};
  const broadcast = planBroadcast(stepManifest, files, budget.task);
  const runOptimized = broadcast || Object.keys(headers).length > 0 ? () => runMapPhase(headers, broadcast) : undefined;
  const mapResults = await runSpeculatively(runOptimized, () => runMapPhase({}), run.signal);
  const runs = mapResults.flatMap((result) => result.runs);
  if (runs.length === 0) return mapResults;
  const shuffledBytes = sumShuffledBytes(runs);
  // Starting and warming up a thread costs more than it saves on little data.
  const rangeCount = options.threads === undefined && shuffledBytes < MIN_SPLIT_BYTES ? 1 : taskCount;
  const ranges = planRanges(runs, isSmall(shuffledBytes) ? 1 : rangeCount);
  return [...mapResults, ...(await runWork({ role: 'reducer', ranges }, shuffledBytes, isSmall(shuffledBytes)))];
}
