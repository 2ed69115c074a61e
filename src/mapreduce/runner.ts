import type { CopyCache } from '../storage/copy-cache.ts';
import type { RemoteFiles } from '../storage/remote-files.ts';

/** Counts by group, then by name. */
export type Counters = Record<string, Record<string, number>>;

export interface Progress {
  /** Such as `map` or `reduce`. */
  phase: string;
  /** From 0 to 1. */
  done: number;
  /** A status message or tracking address. */
  note?: string;
}

export interface JobRun {
  /** The directory of a built job, such as `dist/jobs/daily_metrics`. */
  bundle: string;
  /** Files: uncompressed, gzip or zstd. A runner that has a `remote` also takes addresses. */
  inputs: readonly string[];
  /** For a runner that has a `remote`: the name that the job sees, by input, where that is not the input itself. */
  inputNames?: Record<string, string>;
  /** The outputs that a runner with a `remote` returns as addresses. They exist until its connection is closed. */
  remoteOutputs?: readonly string[];
  /** A local directory for the outputs and temporary files. */
  directory: string;
  params?: Record<string, string>;
  /** Local paths, by the name that tasks request. */
  sideFiles?: Record<string, string>;
  /** Each input reaches one mapper, whole and in order, whatever the first step says. */
  wholeFiles?: boolean;
  /** The job's code is a user's, which may print, exit or hang, so it never runs on the caller's thread. */
  isolate?: boolean;
  /** The id of the run that the job belongs to. YARN's applications have it in their names and tags. */
  runId?: string;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface JobResult {
  counters: Counters;
  /** Part files by output name: the last step's main output and every declared output, even an empty one. */
  outputs: Record<string, string[]>;
}

/** Runs a job to completion, or rejects with the probable cause. An `InputError` from a task keeps its type. */
export type Runner = ((run: JobRun) => Promise<JobResult>) & { remote?: RemoteStorage };

/** The storage of a runner whose tasks run on a cluster. */
export interface RemoteStorage {
  files: RemoteFiles;
  /** In the cluster's default file system. */
  copies: CopyCache;
}

/** A runner whose jobs all belong to the run `runId`. */
export function withRunId(runner: Runner, runId: string): Runner {
  return Object.assign((run: JobRun) => runner({ ...run, runId }), runner);
}
